/** Each variant's two maps and a sample rewrite, all at one step. */
import { sort } from 'd3-array';
import { memo, useState, type ReactNode } from 'react';
import { SPACES, type Frame, type SampleSentence } from '../../evaluation/frame.ts';
import type { RunView } from '../../studio/state.ts';
import { studio } from '../../studio/studio.ts';
import type { RunRecord } from '../../storage/record.ts';
import { Button, Card, Empty, formatCount, Select, StyleTag, Text } from '../kit/index.ts';
import { FigureActions } from '../plots/FigureActions.tsx';
import { mapChart } from '../plots/map-chart.ts';
import { SmallMap } from '../plots/map/SmallMap.tsx';
import { navigate } from '../route.ts';
import { mapTitle } from './charts.ts';
import { furthest, type Variant } from './variants.ts';

export function Maps({ variants }: { variants: Variant[] }): ReactNode {
  // Null follows the newest frame.
  const [playhead, setPlayhead] = useState<number | null>(null);
  const [seed, setSeed] = useState<number | null>(null);
  const seedOf = ({ run }: { run: RunView }): number => run.record.settings.seed;
  const seeds = sort(new Set(variants.flatMap(furthest).map(seedOf)));
  const hasChoice = variants.some((variant) => furthest(variant).length > 1);
  const shown = variants.flatMap((variant) => {
    const ends = furthest(variant);
    const end = ends.find((one) => seedOf(one) === (seed ?? seeds[0])) ?? ends.at(0);
    return end ? [{ variant, run: end.run, history: end.run.history! }] : [];
  });
  const frames = shown.flatMap(({ history }) => history.frames);
  const steps = sort(new Set(frames.map(({ step }) => step)));
  const place = steps.findLastIndex((step) => step <= (playhead ?? Infinity));
  const styles = new Map(
    variants.flatMap(({ record }) =>
      record.corpus.styles.map((name, index) => [name, index] as const),
    ),
  );

  return (
    <Card
      title="Maps"
      actions={
        <>
          {hasChoice && (
            <Select
              aria-label="Seed of the maps"
              value={seed ?? seeds[0]}
              options={seeds.map((value) => ({ value, label: `Seed ${value}` }))}
              onChange={setSeed}
            />
          )}
          <label className="playhead row small">
            <span className="muted number">Step {formatCount(steps[place] ?? 0)}</span>
            <input
              type="range"
              max={steps.length - 1}
              value={place}
              aria-valuetext={`Step ${steps[place]}`}
              onChange={({ target }) => {
                const chosen = steps[target.valueAsNumber];
                setPlayhead(chosen === steps.at(-1) ? null : chosen);
              }}
            />
          </label>
        </>
      }
    >
      <div className="legend">
        {[...styles].map(([name, index]) => (
          <StyleTag key={name} index={index} name={name} />
        ))}
      </div>
      <div className="map-grid">
        {shown.map(({ variant, run, history }) => (
          <VariantMaps
            key={variant.look}
            name={variant.name}
            record={run.record}
            sample={history.sample}
            frame={history.frames.findLast(({ step }) => step <= steps[place]) ?? history.frames[0]}
          />
        ))}
      </div>
    </Card>
  );
}

interface VariantMapsProps {
  name: string;
  record: RunRecord;
  sample: SampleSentence[];
  frame: Frame;
}

const VariantMaps = memo(function VariantMaps({ name, record, sample, frame }: VariantMapsProps) {
  const { styles } = record.corpus;
  const rewrite = frame.rewrites.at(0);
  const source = rewrite && sample[rewrite.sentence];
  const open = (): void => {
    studio.select(record.id);
    navigate('train');
  };
  return (
    <section className="variant-maps" aria-label={`Maps of ${name}`}>
      <header className="row">
        <h3 className="truncate">
          <bdi>{name}</bdi>
        </h3>
        <span className="small muted number">
          seed {record.settings.seed}, step {formatCount(frame.step)}
        </span>
        <Button
          className="push"
          variant="quiet"
          size="small"
          aria-label={`Open ${name}`}
          onClick={open}
        >
          Open
        </Button>
      </header>
      {SPACES.map((space) => {
        const map = frame.maps[space];
        if (!map) return <Empty key={space} title="No style space" />;
        const title = mapTitle(name, space);
        return (
          <figure key={space} className="figure column" aria-label={title}>
            <div className="figure-head small muted">
              {space === 'style' ? 'Style space' : 'Content space'}
              <FigureActions title={title} chart={() => mapChart({ title, map, sample, styles })} />
            </div>
            <SmallMap map={map} sample={sample} />
          </figure>
        );
      })}
      {rewrite && source?.text && (
        <dl className="sample-rewrite baseline">
          <dt className="small muted">
            <StyleTag index={source.style} name={styles[source.style]} />
          </dt>
          <dd className="muted">
            <Text>{source.text}</Text>
          </dd>
          <dt className="small muted">
            <StyleTag index={rewrite.to} name={`as ${styles[rewrite.to]}`} />
          </dt>
          <dd>
            <Text>{rewrite.text}</Text>
          </dd>
        </dl>
      )}
    </section>
  );
});
