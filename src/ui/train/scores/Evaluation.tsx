/** Asks for a run's full scorecard, and shows it. */
import { ClipboardCheck } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { settingValue } from '../../../methods/settings.ts';
import { DEFAULT_EVALUATION, type EvaluationOptions } from '../../../evaluation/report.ts';
import { studio } from '../../../studio/studio.ts';
import type { RunRecord } from '../../../storage/record.ts';
import { JobStatus } from '../../export/JobStatus.tsx';
import { useJob } from '../../export/useJob.ts';
import { Button, Callout, Empty, Field, Switch } from '../../kit/index.ts';
import { WordVectorsField } from '../../setup/WordVectorsField.tsx';
import { useReports } from '../../useStudio.ts';
import { reportSections } from './report-tables.ts';
import { ReportSection } from './ReportSection.tsx';

const BEAMS = [1, 2, 4, 8, 16];

export function Evaluation({ record }: { record: RunRecord }): ReactNode {
  const [options, setOptions] = useState(DEFAULT_EVALUATION);
  const report = useReports(record.id)?.evaluation;
  const job = useJob();
  const evaluate = (): void =>
    job.start('Evaluating', async (watch) =>
      studio.keepReports(record.id, {
        evaluation: await studio.evaluate(record.id, options, watch),
      }),
    );

  return (
    <div className="evaluation-columns">
      <div className="stack">
        <Options
          options={options}
          ownBeam={settingValue(record.settings, 'beam')}
          onChange={(changes) => setOptions({ ...options, ...changes })}
        />
        <Button variant="primary" disabled={job.progress !== null} onClick={evaluate}>
          Evaluate
        </Button>
      </div>
      <div className="evaluation-report stack">
        <JobStatus job={job} />
        {report ? (
          <>
            {report.findings.map(({ kind, title, explanation }) => (
              <Callout key={kind} tone="warning">
                <strong>{title}.</strong> {explanation}
              </Callout>
            ))}
            {reportSections(report).map((section) => (
              <ReportSection key={section.table.title} section={section} />
            ))}
          </>
        ) : (
          <Empty icon={ClipboardCheck} title="The newest weights, on a whole split">
            Every rewrite score stands beside two baselines: copying the source, and the human
            reference. Training waits while this runs.
          </Empty>
        )}
      </div>
    </div>
  );
}

interface OptionsProps {
  options: EvaluationOptions;
  ownBeam: number;
  onChange: (changes: Partial<EvaluationOptions>) => void;
}

function Options({ options, ownBeam, onChange }: OptionsProps): ReactNode {
  const toggle = (key: 'erasure' | 'rewrites' | 'judge' | 'fluency', label: string): ReactNode => (
    <Switch checked={options[key]} onChange={(checked) => onChange({ [key]: checked })}>
      {label}
    </Switch>
  );
  return (
    <>
      <Field
        label="Split"
        help={
          options.split === 'test' &&
          'Use it once, at the end: a setting chosen by its test score looks better than it is.'
        }
      >
        <select
          value={options.split}
          onChange={(event) =>
            onChange({ split: event.target.value as EvaluationOptions['split'] })
          }
        >
          <option value="valid">Validation</option>
          <option value="test">Test</option>
        </select>
      </Field>
      {toggle('erasure', 'Also after linear erasure')}
      {toggle('rewrites', 'Score rewrites')}
      <fieldset className="stack" disabled={!options.rewrites}>
        {toggle('judge', 'Transfer strength: trains a judge')}
        {toggle('fluency', 'Fluency: trains a language model')}
        <Field label="Target style">
          <select
            value={options.target}
            onChange={(event) =>
              onChange({ target: event.target.value as EvaluationOptions['target'] })
            }
          >
            <option value="style">Mean of the whole style</option>
            <option value="sample">Mean of k = 10 sentences</option>
          </select>
        </Field>
        <Field label="Decoding">
          <select
            value={options.beam ?? ownBeam}
            onChange={(event) => onChange({ beam: Number(event.target.value) })}
          >
            {[...new Set([...BEAMS, ownBeam])].map((beam) => (
              <option key={beam} value={beam}>
                {beam === 1 ? 'Greedy' : `Beam of ${beam}`}
              </option>
            ))}
          </select>
        </Field>
        <WordVectorsField
          none="None: skip content preservation"
          value={options.wordVectors ?? ''}
          onChange={(name) => onChange({ wordVectors: name || null })}
        />
      </fieldset>
    </>
  );
}
