/** The list of the papers' figures, each with whether it reproduced. */
import { Presentation } from 'lucide-react';
import type { ReactNode } from 'react';
import { Claims, Verdict } from './Claims.tsx';
import { FIGURES, linkTo } from './figure-list.ts';

export function Figures(): ReactNode {
  return (
    <>
      <p>
        We trained the papers’ models and recorded them, so that their figures can be replayed from
        the first step. Each is one seed. The maps show validation sentences, and each claim is
        decided on the test split, by a 95% interval. The first claim is the figure’s point: without
        it, the figure has not reproduced.
      </p>
      <ul className="paper-figures">
        {FIGURES.map((figure) => (
          <li key={figure.name} className="card">
            <div className="row wrap">
              <h3>
                {figure.title} <span className="muted">{figure.source}</span>
              </h3>
              <Verdict figure={figure} />
            </div>
            <Claims figure={figure} />
            <p className="muted">{figure.caveat}</p>
            <a
              id={figure.name}
              className="button"
              href={linkTo(figure)}
              aria-label={`Project it: ${figure.title}`}
            >
              <Presentation aria-hidden />
              Project it
            </a>
          </li>
        ))}
      </ul>
    </>
  );
}
