/** What a paper says of its figure, and whether our results bear it out. */
import { Check, Minus, X } from 'lucide-react';
import type { ReactNode } from 'react';
import type { PaperFigure } from './figure.ts';

const ICONS = { holds: Check, fails: X, 'not shown': Minus };

export function Verdict({ figure: { verdict } }: { figure: PaperFigure }): ReactNode {
  return (
    <span className="badge paper-verdict" data-whole={verdict === 'Reproduced' || undefined}>
      {verdict}
    </span>
  );
}

export function Claims({ figure }: { figure: PaperFigure }): ReactNode {
  return (
    <ul className="claims" aria-label="The paper’s claims">
      {figure.claims.map(({ text, ruling, evidence }) => {
        const Icon = ICONS[ruling];
        return (
          <li key={text} data-ruling={ruling}>
            <Icon aria-hidden />
            <span>
              {text}: <strong>{ruling}</strong>
            </span>
            <span className="small muted">{evidence}</span>
          </li>
        );
      })}
    </ul>
  );
}
