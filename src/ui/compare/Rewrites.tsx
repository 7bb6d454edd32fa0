/** Scores the finished runs' rewrites on request, and plots style changed against content kept. */
import { Gavel } from 'lucide-react';
import { useMemo, type ReactNode } from 'react';
import { JobStatus } from '../export/JobStatus.tsx';
import { useJob } from '../export/useJob.ts';
import { Button, Card, DataTable, formatCount, formatNumber, plural } from '../kit/index.ts';
import { Figure } from '../plots/Figure.tsx';
import { WordVectorsField } from '../setup/WordVectorsField.tsx';
import { SpreadMenu } from './FinalScores.tsx';
import { readable } from './tables.ts';
import {
  REWRITTEN,
  scoreRewrites,
  transferOf,
  unscored,
  useScored,
  type Transfer,
} from './transfer.ts';
import type { Variant } from './variants.ts';

export function Rewrites({ variants }: { variants: Variant[] }): ReactNode {
  const scoring = useScored();
  const { wordVectors } = scoring;
  const job = useJob();
  const transfer = useMemo(() => transferOf(variants, scoring), [variants, scoring]);
  const waiting = unscored(variants, scoring);
  const score = (): void =>
    job.start('Opening the first run', (watch) => scoreRewrites(waiting, wordVectors, watch));
  return (
    <Card title="Rewrites">
      <div className="rewrites-form">
        <div className="stack">
          <p>
            Each finished run rewrites up to {formatCount(REWRITTEN)} held-out sentences, and a
            separately trained judge says how many reached their target style. Word vectors measure
            how much of the content stayed; without them, shared words are counted.
          </p>
          <Button
            icon={Gavel}
            disabled={waiting.length === 0 || job.progress !== null}
            onClick={score}
          >
            {waiting.length > 0
              ? `Score ${plural(waiting.length, 'run')}`
              : 'No finished run is left to score'}
          </Button>
        </div>
        <WordVectorsField
          none="None: count shared words"
          value={wordVectors}
          onChange={(name) => useScored.setState({ wordVectors: name })}
        />
      </div>
      <JobStatus job={job} />
      {transfer && <Results {...transfer} />}
    </Card>
  );
}

function Results({
  chart,
  table,
  gains,
  first: { judgeAccuracy, wordVectors },
}: Transfer): ReactNode {
  return (
    <div className="rewrites-results">
      <Figure chart={chart} note="a point a seed" height={24} />
      <div className="stack">
        <div className="row">
          <h3>{table.title}</h3>
          <span className="push">
            <SpreadMenu table={table} />
          </span>
        </div>
        <DataTable table={readable(table)} />
        <p className="small muted">
          High is good on all three, but only together: copying keeps everything and changes
          nothing. The judge is right about {formatNumber(judgeAccuracy?.value, 2)} of real
          sentences.
          {wordVectors &&
            ` Unrelated sentences already have a content preservation of ${formatNumber(wordVectors.floor.value, 3)}.`}
        </p>
        {gains.rows.length > 0 && (
          <>
            <h3>{gains.title}</h3>
            <DataTable table={gains} />
          </>
        )}
      </div>
    </div>
  );
}
