/** What each method does, and what it is good for. */
import type { ReactNode } from 'react';
import { METHODS } from '../../methods/index.ts';
import { Drawing } from '../model/Drawing.tsx';

export function Methods(): ReactNode {
  const methods = Object.values(METHODS).toSorted((a, b) => a.lesson.place - b.lesson.place);
  return methods.map((method) => (
    <div key={method.label} className="lesson">
      <h3>{method.label}</h3>
      <p>{method.lesson.text}</p>
      <details>
        <summary>Diagram</summary>
        <figure className="learn-drawing">
          <Drawing method={method} />
        </figure>
      </details>
    </div>
  ));
}
