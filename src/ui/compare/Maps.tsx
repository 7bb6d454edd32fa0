/** Each variant's two maps and a sample rewrite, all at one step. */
import { memo, type ReactNode } from 'react';
import { SPACES } from '../../evaluation/frame.ts';
import { studio } from '../../studio/studio.ts';
import { Button, Card, Empty, formatCount, Select, StyleTag, Text } from '../kit/index.ts';
import { FigureActions } from '../plots/FigureActions.tsx';
import { SmallMap } from '../plots/map/SmallMap.tsx';
import { navigate } from '../route.ts';
import {
  chartOfMap,
  mapTitle,
  shownMaps,
  type MapChoice,
  type VariantFrame,
} from './shown-maps.ts';
import { furthest, type Variant } from './variants.ts';

interface MapsProps {
  variants: Variant[];
  choice: MapChoice;
  onChoose: (choice: MapChoice) => void;
}

export function Maps({ variants, choice, onChoose }: MapsProps): ReactNode {
  const { seed, step, seeds, steps, frames } = shownMaps(variants, choice);
  const hasChoice = variants.some((variant) => furthest(variant).length > 1);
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
              value={seed}
              options={seeds.map((value) => ({ value, label: `Seed ${value}` }))}
              onChange={(chosen) => onChoose({ ...choice, seed: chosen })}
            />
          )}
          <label className="playhead row small">
            <span className="muted number">Step {formatCount(step)}</span>
            <input
              type="range"
              max={steps.length - 1}
              value={steps.indexOf(step)}
              aria-valuetext={`Step ${step}`}
              onChange={({ target }) => {
                const chosen = steps[target.valueAsNumber];
                onChoose({ ...choice, step: chosen === steps.at(-1) ? undefined : chosen });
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
        {frames.map((shown) => (
          <VariantMaps key={shown.name} {...shown} />
        ))}
      </div>
    </Card>
  );
}

const VariantMaps = memo(function VariantMaps(shown: VariantFrame) {
  const { name, record, sample, frame } = shown;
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
              <FigureActions title={title} chart={() => chartOfMap(shown, space)} />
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
