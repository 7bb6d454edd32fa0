/** Content from one sentence and style from a slider or another, said by the model as it trains. */
import { ArrowLeftRight, Dices } from 'lucide-react';
import type { ReactNode } from 'react';
import { METHOD_ABOUTS } from '../../../models/abouts.ts';
import { studio } from '../../../studio/studio.ts';
import type { StyleTarget } from '../../../training/rewrite.ts';
import { formatCount, IconButton, Segmented, useAsync, type Outcome } from '../../kit/index.ts';
import type { Scene } from '../scene.ts';
import { setView, useView, type Mix } from '../view.ts';
import { Changed } from './Changed.tsx';
import { firstMix, mixOf, targetOf } from './mix.ts';
import { SentenceInput } from './SentenceInput.tsx';
import { StyleSlider } from './StyleSlider.tsx';
import './mixer.css';

const TYPING_PAUSE_MS = 120;

export function Mixer({ scene }: { scene: Scene }): ReactNode {
  const { record, styles, sample, newest } = scene;
  const mix = useView((view) => view.mix) ?? firstMix(scene);
  const change = (changes: Partial<Mix>): void => setView({ mix: { ...mix, ...changes } });
  const source = mix.content.trim();
  const retrieves = METHOD_ABOUTS[record.settings.method].rewrites === 'retrieved';
  const rebuild = useRewrite(scene, source, { kind: 'own' });
  const rewrite = useRewrite(scene, source, targetOf(mix, styles));

  function drawSentence(): void {
    const drawn = mixOf(scene, Math.floor(Math.random() * sample.length));
    change(mix.styleFrom === 'slider' ? drawn : { content: drawn.content });
  }

  return (
    <div className="mixer">
      <div className="mixer-part">
        <span className="mixer-label">Content from</span>
        <SentenceInput
          scene={scene}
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
        <div className="mixer-label">
          Style from
          <Segmented
            label="Style from"
            options={[
              { value: 'slider', label: 'slider' },
              { value: 'sentence', label: 'sentence', disabled: newest?.maps.style === null },
            ]}
            value={mix.styleFrom}
            onChange={(styleFrom) => change({ styleFrom })}
          />
        </div>
        {mix.styleFrom === 'slider' ? (
          <StyleSlider styles={styles} mix={mix} onChange={change} />
        ) : (
          <SentenceInput
            scene={scene}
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
        note={retrieves ? 'the nearest training sentence' : 'in its own style'}
        scene={scene}
        outcome={rebuild}
      />
      <Result
        name="Rewrite"
        note={retrieves ? 'retrieved: this method cannot write' : 'in the chosen style'}
        scene={scene}
        outcome={rewrite}
      />
    </div>
  );
}

interface Said {
  source: string;
  text: string;
  step: number;
}

/** From the frame at the playhead if it holds this very rewrite, or else from the newest weights. */
function useRewrite(scene: Scene, source: string, target: StyleTarget | null): Outcome<Said> {
  const { record, sample, frame, newest } = scene;
  const recorded = frame?.rewrites.find(
    ({ sentence, to }) =>
      sample[sentence].text === source && target?.kind === 'style' && target.style === to,
  );
  const past = frame && recorded && { source, text: recorded.text, step: frame.step };
  const asked = newest && source && target && !(past && frame !== newest);
  const live = useAsync(
    asked ? JSON.stringify([record.id, newest.step, source, target]) : null,
    async () => {
      const [text] = await studio.rewrite(record.id, [source], target!);
      return { source, text, step: newest!.step };
    },
    TYPING_PAUSE_MS,
  );
  return past && !live.value && !live.error ? { value: past, pending: false } : live;
}

interface ResultProps {
  name: string;
  note: string;
  scene: Scene;
  outcome: Outcome<Said>;
}

function Result({
  name,
  note,
  scene: { frame, newest },
  outcome: { value, error, pending },
}: ResultProps): ReactNode {
  let said: ReactNode = newest ? 'Type a sentence above.' : 'Waiting for the model to start.';
  if (pending) said = 'Asking the model…';
  return (
    <div className="mixer-part mixer-result">
      <span className="mixer-label">
        {name}
        <span className="muted truncate">
          {note}
          {value && frame !== newest && `, at step ${formatCount(value.step)}`}
        </span>
      </span>
      {/* Not live: during training it would be read out again at every frame. */}
      <output aria-label={name} aria-live="off" aria-busy={pending}>
        {value ? (
          <Changed source={value.source} text={value.text} />
        ) : (
          <span className={error ? 'mixer-error' : 'muted'}>{error ?? said}</span>
        )}
      </output>
    </div>
  );
}
