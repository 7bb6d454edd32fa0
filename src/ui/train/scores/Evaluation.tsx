/** Asks for a run's full scorecard, and shows it. */
import { ClipboardCheck } from 'lucide-react';
import type { ReactNode } from 'react';
import { settingValue } from '../../../methods/settings.ts';
import type { EvaluationOptions } from '../../../evaluation/report.ts';
import { studio } from '../../../studio/studio.ts';
import { useJob } from '../../export/useJob.ts';
import { Button, Empty, Field, Select, Switch } from '../../kit/index.ts';
import { WordVectorsField } from '../../setup/WordVectorsField.tsx';
import { useReports } from '../../useStudio.ts';
import { useScene } from '../scene.ts';
import { OutputsField, type OutputsFile } from './OutputsField.tsx';
import { reportSections } from './report-tables.ts';
import { ReportPanel } from './ReportPanel.tsx';
import { VerdictCard } from './VerdictCard.tsx';

const SPLITS = { valid: 'Validation', test: 'Test' };
const TARGETS = { style: 'Whole style', sample: 'Mean of k = 10' };
const BEAMS = [1, 2, 4, 8, 16];
const TEST_WARNING =
  'Use it once, at the end: a setting chosen by its test score looks better than it is.';

/** What the form holds. The dialog keeps it, so that it outlasts a look at another tab. */
export interface Asked {
  options: EvaluationOptions;
  file: OutputsFile | null;
}

interface EvaluationProps {
  asked: Asked;
  onAsk: (changes: Partial<Asked>) => void;
  onLeave: () => void;
}

export function Evaluation({
  asked: { options, file },
  onAsk,
  onLeave,
}: EvaluationProps): ReactNode {
  const { record, styles } = useScene();
  const report = useReports(record.id)?.evaluation;
  const job = useJob();
  const evaluate = (changes: Partial<EvaluationOptions> = {}): void => {
    const chosen = { ...options, ...changes };
    const outputs = chosen.rewrites && file ? file.lines : null;
    onAsk({ options: chosen });
    job.start('Evaluating', async (watch) =>
      studio.keepReports(record.id, {
        evaluation: await studio.evaluate(record.id, { ...chosen, outputs }, watch),
      }),
    );
  };

  const change = (changes: Partial<EvaluationOptions>): void =>
    onAsk({ options: { ...options, ...changes } });
  const toggle = (
    key: 'erasure' | 'rewrites' | 'judge' | 'fluency' | 'following',
    label: string,
  ): ReactNode => (
    <Switch checked={options[key]} onChange={(checked) => change({ [key]: checked })}>
      {label}
    </Switch>
  );
  const styleField = (key: 'from' | 'to', label: string): ReactNode => (
    <Field label={label}>
      <Select
        options={['Any style', ...styles].map((name, value) => ({ value, label: name }))}
        value={options[key] === null ? 0 : 1 + styles.indexOf(options[key])}
        onChange={(value) => change({ [key]: styles[value - 1] ?? null })}
      />
    </Field>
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
        {toggle('following', 'How far it follows an example')}
        <div className="field-pair">
          {styleField('from', 'From')}
          {styleField('to', 'To')}
        </div>
        <div className="field-pair">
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
        </div>
        <OutputsField
          options={options}
          file={file}
          onChange={(chosen) => onAsk({ file: chosen })}
          onError={(error) => job.start('Reading', () => Promise.reject(error))}
        />
        <WordVectorsField
          none="None: skip content preservation"
          value={options.wordVectors ?? ''}
          onChange={(name) => change({ wordVectors: name || null })}
        />
      </fieldset>
      <Button variant="primary" disabled={job.progress !== null} onClick={() => evaluate()}>
        Evaluate
      </Button>
    </>
  );

  return (
    <ReportPanel form={form} job={job} sections={report && reportSections(report)}>
      {report && (
        <VerdictCard
          report={report}
          busy={job.progress !== null}
          onEvaluate={evaluate}
          onLeave={onLeave}
        />
      )}
      {!report && (
        <Empty icon={ClipboardCheck} title="The newest weights, on a whole split">
          Every rewrite score stands beside two baselines: copying the source, and the human
          reference. Training waits while this runs.
        </Empty>
      )}
    </ReportPanel>
  );
}
