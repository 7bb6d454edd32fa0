/** What the maps' shapes and colours stand for. A column's value picks out its sentences. */
import type { ReactNode } from 'react';
import { plural, StyleMark } from '../../kit/index.ts';
import type { Category, Shading } from '../../plots/map-chart.ts';
import { cssColour } from '../../theme/theme.ts';
import { useScene } from '../scene.ts';
import { setView, useView } from '../view.ts';

export function MapLegend({ shading }: { shading: Shading | null }): ReactNode {
  const { styles } = useScene();
  const { label, scale, categories = [] } = shading ?? {};
  return (
    <ul className="legend" aria-label="Legend">
      {styles.map((name, style) => (
        <li key={style} className="style-tag">
          <StyleMark index={style} colour={shading ? 'muted' : style} />
          <bdi className="truncate">{name}</bdi>
        </li>
      ))}
      {scale && (
        <li className="style-tag map-scale-key" title={label}>
          <bdi className="truncate">{scale.ends[0]}</bdi> <span className="map-scale" />{' '}
          <bdi className="truncate">{scale.ends[1]}</bdi>
        </li>
      )}
      {categories.map((category, index) => (
        <li key={index}>
          <CategoryKey {...category} />
        </li>
      ))}
    </ul>
  );
}

function CategoryKey({ name, colour, members }: Category): ReactNode {
  const isPicked = useView((view) => view.lassoed === members);
  return (
    <button
      type="button"
      className="style-tag map-category"
      title={`${name}: ${plural(members.length, 'sentence')}`}
      aria-pressed={isPicked}
      onClick={() => setView({ lassoed: isPicked ? null : members })}
    >
      <span className="map-swatch" style={{ background: cssColour(colour) }} />
      <bdi className="truncate">{name}</bdi>
    </button>
  );
}
