/** A slider between two styles. With more than two, each end is chosen from a list. */
import type { ReactNode } from 'react';
import { Select, StyleMark, StyleTag } from '../../kit/index.ts';
import { cssColour } from '../../theme/theme.ts';
import type { Mix } from '../view.ts';

interface StyleSliderProps {
  styles: string[];
  mix: Mix;
  onChange: (changes: Partial<Mix>) => void;
}

export function StyleSlider({ styles, mix, onChange }: StyleSliderProps): ReactNode {
  const { ends, amount } = mix;
  const end = (side: 0 | 1): ReactNode =>
    styles.length <= 2 ? (
      <StyleTag index={ends[side]} name={styles[ends[side]]} />
    ) : (
      <span className="style-tag">
        <StyleMark index={ends[side]} />
        <Select
          className="inline-select"
          aria-label={side === 0 ? 'Style at the left' : 'Style at the right'}
          options={styles.map((label, value) => ({ value, label }))}
          value={ends[side]}
          onChange={(style) =>
            onChange({ ends: ends.with(side, style) as Mix['ends'], amount: side })
          }
        />
      </span>
    );
  const percent = Math.round(100 * amount);
  return (
    <div className="style-slider row">
      {end(0)}
      <input
        type="range"
        aria-label="Style"
        aria-valuetext={`${100 - percent}% ${styles[ends[0]]}, ${percent}% ${styles[ends[1]]}`}
        style={{ backgroundImage: `linear-gradient(to right in oklab, ${ends.map(cssColour)})` }}
        max={1}
        step={0.05}
        value={amount}
        onChange={(event) => onChange({ amount: event.target.valueAsNumber })}
      />
      {end(1)}
    </div>
  );
}
