/** What each vector has really learned, as of the playhead. */
import { ClipboardCheck, Gauge, Table2 } from 'lucide-react';
import { lazy, Suspense, useState, type ReactNode } from 'react';
import type { Frame, Scores } from '../../../evaluation/frame.ts';
import { TableMenu } from '../../export/FigureMenu.tsx';
import {
  Button,
  DataTable,
  Dialog,
  Empty,
  formatCount,
  formatNumber,
  IconButton,
  Switch,
} from '../../kit/index.ts';
import { SPACES, type Scene } from '../scene.ts';
import { setView, useView } from '../view.ts';
import { FINDS_PARTNER, FINDS_STYLE, scoreTable, type Question } from './measures.ts';
import { GaugeKey, Score } from './Score.tsx';
import './scores.css';

const EvaluationDialog = lazy(() => import('./EvaluationDialog.tsx'));

export function Scorecard({ scene }: { scene: Scene }): ReactNode {
  const { frame } = scene;
  return (
    <section className="scorecard card" aria-label="Scorecard">
      {frame ? (
        <Card scene={scene} frame={frame} />
      ) : (
        <Empty icon={Gauge} title="No scores yet">
          New probes will test what each vector has really learned, on sentences that the model
          never trains on.
        </Empty>
      )}
    </section>
  );
}

function Card({ scene, frame }: { scene: Scene; frame: Frame }): ReactNode {
  const { record, frames } = scene;
  const { scores, step } = frame;
  const stepZero = frames[0].step === 0 ? frames[0].scores : null;
  const erasure = useView((view) => view.erasure);
  const [dialog, setDialog] = useState<'table' | 'evaluation' | null>(null);
  const close = (): void => setDialog(null);
  const table = scoreTable(`Scores at step ${formatCount(step)}`, scores, stepZero);

  return (
    <>
      <div className="rail-head">
        <h2 className="eyebrow">Scores at step {formatCount(step)}</h2>
        <IconButton
          size="small"
          icon={Table2}
          label="Scores: every figure as a table"
          onClick={() => setDialog('table')}
        />
        <TableMenu title="the scores" table={() => table} />
      </div>
      <div className="scorecard-body scrolls">
        <table className="scores">
          <thead>
            <tr>
              <td className="small muted number" title="Held-out sentences">
                n = {formatCount(scores.content.linearProbe.n)}
              </td>
              <th scope="col">Style</th>
              <th scope="col">Content</th>
            </tr>
          </thead>
          <Answers question={FINDS_STYLE} {...{ scores, stepZero, erasure }}>
            {scores.adversary && (
              <tr>
                <Name
                  label="Adversary"
                  help="How often the model's own discriminator is right. It can be fooled while a new probe is not."
                  chance={scores.adversary.chance}
                />
                <td className="score-aside">the model's own discriminator</td>
                <td>
                  <Score estimate={scores.adversary} stepZero={stepZero?.adversary} />
                </td>
              </tr>
            )}
          </Answers>
          <Answers question={FINDS_PARTNER} {...{ scores, stepZero, erasure }} />
        </table>
        <GaugeKey />
        <div className="row scorecard-foot">
          <Switch
            checked={erasure}
            disabled={!scores.erasedContent}
            onChange={(checked) => setView({ erasure: checked })}
          >
            Linear erasure
          </Switch>
          <Button
            className="push"
            size="small"
            icon={ClipboardCheck}
            onClick={() => setDialog('evaluation')}
          >
            Full evaluation
          </Button>
        </div>
        {erasure && (
          <p className="small muted">
            Erasure (LEACE) removes the linear trace of style by formula. The model did not learn
            it; maps and rewrites do not use it.
          </p>
        )}
      </div>
      {dialog === 'table' && (
        <Dialog title={table.title} shape="wide" onClose={close}>
          <DataTable table={table} decimals={3} />
        </Dialog>
      )}
      <Suspense>
        {dialog === 'evaluation' && <EvaluationDialog record={record} onClose={close} />}
      </Suspense>
    </>
  );
}

interface AnswersProps {
  question: Question;
  scores: Scores;
  stepZero: Scores | null;
  erasure: boolean;
  /** Further rows. */
  children?: ReactNode;
}

function Answers({ question, scores, stepZero, erasure, children }: AnswersProps): ReactNode {
  return (
    <tbody>
      <tr className="scores-question">
        <th scope="rowgroup">{question.title}</th>
        {SPACES.map((space) => (
          <td key={space}>{space === question.highIn ? '↑ high is good' : '↓ low is good'}</td>
        ))}
      </tr>
      {question.measures.map(({ key, label, help }) => (
        <tr key={key}>
          <Name label={label} help={help} chance={scores.content[key]?.chance} />
          {SPACES.map((space) => {
            const estimate = scores[space]?.[key];
            const erased = erasure && space === 'content' ? scores.erasedContent?.[key] : null;
            return estimate ? (
              <td key={space}>
                <Score estimate={estimate} stepZero={stepZero?.[space]?.[key]} erased={erased} />
              </td>
            ) : (
              <td key={space} className="score-aside">
                {scores[space] ? 'needs pairs' : 'no style space'}
              </td>
            );
          })}
        </tr>
      ))}
      {children}
    </tbody>
  );
}

function Name({
  label,
  help,
  chance,
}: {
  label: string;
  help: string;
  chance?: number;
}): ReactNode {
  return (
    <th scope="row" title={help}>
      {label}
      {chance !== undefined && (
        <span className="score-chance number">chance {formatNumber(chance, 2)}</span>
      )}
    </th>
  );
}
