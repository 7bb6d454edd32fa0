/** Asks for a run's full scorecard, and shows it. */
import { ClipboardCheck } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { settingValue } from '../../../methods/settings.ts';
import { DEFAULT_EVALUATION, type EvaluationOptions } from '../../../evaluation/report.ts';
import { studio } from '../../../studio/studio.ts';
import { useJob } from '../../export/useJob.ts';
import { Button, Callout, Empty, Field, Select, Switch } from '../../kit/index.ts';
import { WordVectorsField } from '../../setup/WordVectorsField.tsx';
import { useReports } from '../../useStudio.ts';
import { useScene } from '../scene.ts';
import { reportSections } from './report-tables.ts';
import { ReportPanel } from './ReportPanel.tsx';

const SPLITS = { valid: 'Validation', test: 'Test' };
const TARGETS = { style: 'Mean of the whole style', sample: 'Mean of k = 10 sentences' };
const BEAMS = [1, 2, 4, 8, 16];
const TEST_WARNING =
  'Use it once, at the end: a setting chosen by its test score looks better than it is.';

export function Evaluation(): ReactNode {
  const { record } = useScene();
  const [options, setOptions] = useState(DEFAULT_EVALUATION);
  const report = useReports(record.id)?.evaluation;
  const job = useJob();
  const evaluate = (): void =>
    job.start('Evaluating', async (watch) =>
      studio.keepReports(record.id, {
        evaluation: await studio.evaluate(record.id, options, watch),
      }),
    );

  const change = (changes: Partial<EvaluationOptions>): void =>
    setOptions({ ...options, ...changes });
  const toggle = (key: 'erasure' | 'rewrites' | 'judge' | 'fluency', label: string): ReactNode => (
    <Switch checked={options[key]} onChange={(checked) => change({ [key]: checked })}>
      {label}
    </Switch>
  );
  const ownBeam = settingValue(record.settings, 'beam');
  const beams = [...new Set([...BEAMS, ownBeam])].map((value) => ({
    value,
    label: value === 1 ? 'Greedy' : `Beam of ${value}`,
  }));
  const form = (
    <>
      <Field label="Split" help={options.split === 'test' && TEST_WARNING}>
        <Select options={SPLITS} value={options.split} onChange={(split) => change({ split })} />
      </Field>
      {toggle('erasure', 'Also after linear erasure')}
      {toggle('rewrites', 'Score rewrites')}
      <fieldset className="stack" disabled={!options.rewrites}>
        {toggle('judge', 'Transfer strength: trains a judge')}
        {toggle('fluency', 'Fluency: trains a language model')}
        <Field label="Target style">
          <Select
            options={TARGETS}
            value={options.target}
            onChange={(target) => change({ target })}
          />
        </Field>
        <Field label="Decoding">
          <Select
            options={beams}
            value={options.beam ?? ownBeam}
            onChange={(beam) => change({ beam })}
          />
        </Field>
        <WordVectorsField
          none="None: skip content preservation"
          value={options.wordVectors ?? ''}
          onChange={(name) => change({ wordVectors: name || null })}
        />
      </fieldset>
      <Button variant="primary" disabled={job.progress !== null} onClick={evaluate}>
        Evaluate
      </Button>
    </>
  );

  return (
    <ReportPanel form={form} job={job} sections={report && reportSections(report)}>
      {report?.findings.map(({ kind, title, explanation }) => (
        <Callout key={kind} tone="warning">
          <b>{title}.</b> {explanation}
        </Callout>
      ))}
      {!report && (
        <Empty icon={ClipboardCheck} title="The newest weights, on a whole split">
          Every rewrite score stands beside two baselines: copying the source, and the human
          reference. Training waits while this runs.
        </Empty>
      )}
    </ReportPanel>
  );
}
