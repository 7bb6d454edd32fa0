/** A slider between two styles. With more than two, each end is chosen from a list. */
import { useId, type ReactNode } from 'react';
import { Select, StyleMark, StyleTag } from '../../kit/index.ts';
import { cssColour } from '../../theme/theme.ts';
import type { Mix } from '../view.ts';

interface StyleSliderProps {
  styles: string[];
  mix: Mix;
  /** How far the slider goes past each style. */
  overshoot?: number;
  onChange: (changes: Partial<Mix>) => void;
}

export function StyleSlider({ styles, mix, overshoot = 0, onChange }: StyleSliderProps): ReactNode {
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
  const marks = useId();
  const percent = Math.round(100 * amount);
  const [left, right] = ends.map((style) => styles[style]);
  const past =
    percent > 100 ? `${percent - 100}% past ${right}` : percent < 0 && `${-percent}% past ${left}`;
  const margin = (100 * overshoot) / (1 + 2 * overshoot);
  const colours = [`${cssColour(ends[0])} ${margin}%`, `${cssColour(ends[1])} ${100 - margin}%`];
  return (
    <div className="style-slider row">
      {end(0)}
      <input
        type="range"
        aria-label="Style"
        aria-valuetext={past || `${100 - percent}% ${left}, ${percent}% ${right}`}
        title={past || undefined}
        style={{ backgroundImage: `linear-gradient(to right in oklab, ${colours})` }}
        min={-overshoot}
        max={1 + overshoot}
        list={overshoot > 0 ? marks : undefined}
        step={0.05}
        value={amount}
        onChange={(event) => onChange({ amount: event.target.valueAsNumber })}
      />
      {overshoot > 0 && (
        <datalist id={marks} aria-label="The two styles">
          <option value={0}>{left}</option>
          <option value={1}>{right}</option>
        </datalist>
      )}
      {end(1)}
    </div>
  );
}
