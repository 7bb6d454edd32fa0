/** What each vector has really learned, as of the playhead. */
import { Gauge, Table2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { SPACES, type Frame, type Scores, type Space } from '../../../evaluation/frame.ts';
import {
  ADVERSARY,
  SPACE_MEASURE_KEYS,
  SPACE_MEASURES,
  type Measure,
} from '../../../evaluation/measures.ts';
import { TableMenu } from '../../export/FigureMenu.tsx';
import {
  capitalised,
  DataTable,
  Dialog,
  Empty,
  formatCount,
  formatNumber,
  IconButton,
  Switch,
} from '../../kit/index.ts';
import { useScene } from '../scene.ts';
import { setView, useView } from '../view.ts';
import { scoreTable } from './score-table.ts';
import { GaugeKey, Score } from './Score.tsx';
import './scores.css';

/** `children` stand beside the erasure switch. */
export function Scorecard({ children }: { children?: ReactNode }): ReactNode {
  const { frame } = useScene();
  return (
    <section className="scorecard column card" aria-label="Scorecard">
      {frame ? (
        <ScoresAt frame={frame}>{children}</ScoresAt>
      ) : (
        <Empty icon={Gauge} title="No scores yet">
          New probes will test what each vector has really learned, on sentences that the model
          never trains on.
        </Empty>
      )}
    </section>
  );
}

function ScoresAt({ frame, children }: { frame: Frame; children: ReactNode }): ReactNode {
  const { frames } = useScene();
  const { scores, step } = frame;
  const stepZero = frames[0].step === 0 ? frames[0].scores : null;
  const erasure = useView((view) => view.erasure);

  const table = scoreTable(`Scores at step ${formatCount(step)}`, { scores, stepZero });

  return (
    <>
      <div className="rail-head">
        <h2 className="eyebrow">Scores at step {formatCount(step)}</h2>
        <IconButton
          size="small"
          icon={Table2}
          label="Scores: every figure as a table"
          dialog={(close) => (
            <Dialog title={table.title} shape="wide" onClose={close}>
              <DataTable table={table} decimals={3} />
            </Dialog>
          )}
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
          <MeasureRows title="Finds style" highIn="style" {...{ scores, stepZero }}>
            {scores.adversary && (
              <tr>
                <Name measure={ADVERSARY} chance={scores.adversary.chance} />
                <td className="score-aside">the model's own discriminator</td>
                <td>
                  <Score estimate={scores.adversary} stepZero={stepZero?.adversary} />
                </td>
              </tr>
            )}
          </MeasureRows>
          <MeasureRows title="Finds partner" highIn="content" {...{ scores, stepZero }} />
        </table>
        <GaugeKey />
        <div className="row small">
          <Switch
            checked={erasure}
            disabled={!scores.erasedContent}
            onChange={(checked) => setView({ erasure: checked })}
          >
            Linear erasure
          </Switch>
          {children}
        </div>
        {erasure && (
          <p className="small muted">
            Erasure (LEACE) removes the linear trace of style by formula. The model did not learn
            it; maps and rewrites do not use it.
          </p>
        )}
      </div>
    </>
  );
}

interface MeasureRowsProps {
  title: string;
  /** It lists the measures that should be high in this space. */
  highIn: Space;
  scores: Scores;
  stepZero: Scores | null;

  /** Further rows. */
  children?: ReactNode;
}

function MeasureRows({ title, highIn, scores, stepZero, children }: MeasureRowsProps): ReactNode {
  const erasure = useView((view) => view.erasure);
  const keys = SPACE_MEASURE_KEYS.filter((key) => SPACE_MEASURES[key].aim[highIn] === 'high');
  return (
    <tbody>
      <tr className="scores-question">
        <th scope="rowgroup">{title}</th>
        {SPACES.map((space) => (
          <td key={space}>{space === highIn ? '↑ high is good' : '↓ low is good'}</td>
        ))}
      </tr>
      {keys.map((key) => (
        <tr key={key}>
          <Name measure={SPACE_MEASURES[key]} chance={scores.content[key]?.chance} />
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

function Name({ measure, chance }: { measure: Measure; chance?: number }): ReactNode {
  return (
    <th scope="row" title={`${measure.explanation} ${measure.caveat}`}>
      {capitalised(measure.name)}
      {chance !== undefined && (
        <span className="score-chance number">chance {formatNumber(chance, 2)}</span>
      )}
    </th>
  );
}
