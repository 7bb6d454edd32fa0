/** A titled surface. */
import type { ReactNode } from 'react';

interface CardProps {
  title?: ReactNode;
  actions?: ReactNode;
  className?: string;
  children: ReactNode;
}

export function Card({ title, actions, className = '', children }: CardProps): ReactNode {
  return (
    <section className={`card padded stack ${className}`}>
      {title && (
        <header className="row">
          <h2>{title}</h2>
          {actions && <div className="row push">{actions}</div>}
        </header>
      )}
      {children}
    </section>
  );
}
