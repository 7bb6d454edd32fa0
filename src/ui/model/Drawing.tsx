/** A method's parts and the arrows between them. */
import { useId, type ReactNode } from 'react';
import type { Method } from '../../methods/method.ts';
import { usePhone } from '../theme/media.ts';
import { BOX, layOut } from './layout.ts';
import './model.css';

interface DrawingProps {
  method: Method;
  /** The keys of the parts to light up. */
  learning?: readonly string[];
}

export function Drawing({ method, learning = [] }: DrawingProps): ReactNode {
  const head = useId();
  const { width, height, parts, arrows } = layOut(method.parts, usePhone() ? 'down' : 'across');
  const labelOf = (key: string): string | undefined => parts.find((p) => p.key === key)?.label;
  const words = arrows.map(({ from, to }) => `${labelOf(from)} feeds ${labelOf(to)}.`);
  return (
    <svg
      className="drawing"
      viewBox={`0 0 ${width} ${height}`}
      style={{ maxWidth: `${width / 12}rem` }}
      // oxlint-disable-next-line jsx-a11y/prefer-tag-over-role -- an img cannot follow the theme
      role="img"
      aria-label={`${method.label}. ${words.join(' ')}`}
    >
      <marker id={head} refX="5" refY="2.5" markerWidth="5" markerHeight="5" orient="auto">
        <path d="M0 0L5 2.5L0 5Z" />
      </marker>
      {arrows.map(({ from, to, path }) => (
        <path key={`${from} ${to}`} className="arrow" d={path} markerEnd={`url(#${head})`} />
      ))}
      {parts.map(({ key, label, kind, x, y }) => (
        <g
          key={key}
          transform={`translate(${x} ${y})`}
          data-kind={kind}
          data-learning={learning.includes(key) || undefined}
        >
          <rect {...BOX} rx={kind === 'style' || kind === 'content' ? BOX.height / 2 : 6} />
          <text x={BOX.width / 2} y={BOX.height / 2}>
            {label}
          </text>
        </g>
      ))}
    </svg>
  );
}
