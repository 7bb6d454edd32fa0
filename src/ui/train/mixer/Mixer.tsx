/** Content from one sentence and style from a slider or another, said by the model as it trains. */
import { ArrowLeftRight, Dices, ScanSearch } from 'lucide-react';
import { useMemo, type ReactNode } from 'react';
import { BUILT_IN_CORPUS_ID } from '../../../corpus/corpus.ts';
import type { StyleTarget } from '../../../engine/rewrite.ts';
import { waryNameTestFor, type NameTest } from '../../../text/meaning.ts';
import { Button, formatCount, IconButton, Segmented, Text } from '../../kit/index.ts';
import { selectedRun, useStudio } from '../../useStudio.ts';
import { useScene } from '../scene.ts';
import { setView, useView, type Mix } from '../view.ts';
import { Changed, Slips } from './Changed.tsx';
import { Inside } from './Inside.tsx';
import { firstMix, mixOf, PRONOUN_EXAMPLES, readPart, targetOf, withExample } from './mix.ts';
import { SentenceInput } from './SentenceInput.tsx';
import { StyleSlider } from './StyleSlider.tsx';
import { useRewrite } from './useRewrite.ts';
import './mixer.css';

export function Mixer(): ReactNode {
  const scene = useScene();
  const { styles, sample, newest } = scene;
  const chosen = useView((view) => view.mix) ?? firstMix(scene);
  const readsStyle = newest?.maps.style !== null;
  const mix: Mix = readsStyle ? chosen : { ...chosen, styleFrom: 'slider' };
  const change = (changes: Partial<Mix>): void => setView({ mix: { ...mix, ...changes } });
  const source = readPart(mix.content);
  const target = targetOf(mix, styles);
  const isName = useMemo(() => waryNameTestFor(sample.map(({ text }) => text)), [sample]);
  const offersExamples =
    readsStyle && !scene.retrieves && scene.record.corpus.id === BUILT_IN_CORPUS_ID;

  function drawSentence(): void {
    const drawn = mixOf(scene, Math.floor(Math.random() * sample.length));
    change(mix.styleFrom === 'slider' ? drawn : { content: drawn.content });
  }

  return (
    <div className="mixer">
      <div className="mixer-part">
        <span className="mixer-label row small">Content from</span>
        <SentenceInput
          label="Content sentence"
          value={mix.content}
          onChange={(content) => change({ content })}
        >
          <IconButton
            size="small"
            icon={Dices}
            label="Take a held-out sentence"
            disabled={!sample[0]?.text}
            onClick={drawSentence}
          />
        </SentenceInput>
      </div>
      <div className="mixer-part">
        <div className="mixer-label row small">
          Style from
          <Segmented
            label="Style from"
            options={[
              { value: 'slider', label: 'slider' },
              { value: 'sentence', label: 'sentence', disabled: !readsStyle },
            ]}
            value={mix.styleFrom}
            onChange={(styleFrom) => change({ styleFrom })}
          />
          {offersExamples &&
            Object.entries(PRONOUN_EXAMPLES).map(([pronoun, sentence]) => (
              <Button
                key={pronoun}
                className="mixer-example"
                variant="quiet"
                size="small"
                title={`Take the style of “${sentence}”`}
                onClick={() => setView({ mix: withExample(mix, sentence) })}
              >
                {pronoun}
              </Button>
            ))}
        </div>
        {mix.styleFrom === 'slider' ? (
          <StyleSlider
            styles={styles}
            mix={mix}
            overshoot={scene.method.overshoot}
            onChange={change}
          />
        ) : (
          <SentenceInput
            label="Style sentence"
            value={mix.styleSentence}
            onChange={(styleSentence) => change({ styleSentence })}
          >
            <IconButton
              size="small"
              icon={ArrowLeftRight}
              label="Swap the two sentences"
              onClick={() => change({ content: mix.styleSentence, styleSentence: mix.content })}
            />
          </SentenceInput>
        )}
      </div>
      <Result
        name="Rebuild"
        note="in its own style"
        source={source}
        target={{ kind: 'own' }}
        isName={isName}
      />
      <Result
        name="Rewrite"
        note="in the chosen style"
        source={source}
        target={target}
        isName={isName}
      >
        {!scene.retrieves && (
          <Button
            className="mixer-inside"
            variant="quiet"
            size="small"
            icon={ScanSearch}
            disabled={!newest || !source || !target}
            dialog={(close) => <Inside mix={mix} onChange={change} onClose={close} />}
          >
            Look inside
          </Button>
        )}
      </Result>
    </div>
  );
}

interface ResultProps {
  name: string;
  note: string;
  source: string;
  target: StyleTarget | null;
  isName: NameTest;
  /** At the end of its label. */
  children?: ReactNode;
}

function Result({ name, note, source, target, isName, children }: ResultProps): ReactNode {
  const { frame, newest, retrieves } = useScene();
  const { value, error, pending } = useRewrite(source, target);
  const training = useStudio((state) => selectedRun(state)?.status === 'training');
  const replaying = useView((view) => view.replaying);
  const dated = value && (frame !== newest || (!pending && value.step !== frame?.step));
  let placeholder = newest ? 'Type or change a sentence above.' : 'Waiting for the model to start.';
  if (pending) placeholder = 'Asking the model…';
  return (
    <div className="mixer-part mixer-result">
      <span className="mixer-label row small">
        {name}
        <span className="muted truncate">
          {retrieves ? 'retrieved, not written' : note}
          {dated && `, at step ${formatCount(value.step)}`}
        </span>
        {value && <Slips {...value} isName={isName} />}
        {children}
      </span>
      {/* While the run moves, it would be read out again at every frame. */}
      <output
        aria-label={name}
        aria-live={training || replaying ? 'off' : 'polite'}
        aria-busy={pending}
      >
        {value && (retrieves ? <Text>{value.text}</Text> : <Changed {...value} />)}
        {!value && <span className={error ? 'mixer-error' : 'muted'}>{error ?? placeholder}</span>}
      </output>
    </div>
  );
}
