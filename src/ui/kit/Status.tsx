/** What stands where there is nothing yet, something is on its way, or something needs saying. */
import { CircleAlert, Info, TriangleAlert, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Progress } from '../../support/progress.ts';

interface EmptyProps {
  icon?: LucideIcon;
  title: string;
  actions?: ReactNode;
  children?: ReactNode;
}

export function Empty({ icon: Icon, title, actions, children }: EmptyProps): ReactNode {
  return (
    <div className="empty column">
      {Icon && <Icon aria-hidden />}
      <b>{title}</b>
      {children && <p className="muted">{children}</p>}
      {actions && <div className="row">{actions}</div>}
    </div>
  );
}

export function Loading({ children }: { children: ReactNode }): ReactNode {
  return (
    <output className="empty column muted">
      <span className="spinner" />
      {children}
    </output>
  );
}

export function ProgressBar({ progress }: { progress: Progress }): ReactNode {
  const { task, done, total } = progress;
  return (
    <label className="progress">
      <span className="row small">
        <span className="truncate">{task}</span>
        {total > 0 && (
          <span className="push muted number">{Math.floor((100 * done) / total)}%</span>
        )}
      </span>
      <progress value={total > 0 ? done / total : undefined} />
    </label>
  );
}

const ICONS = { info: Info, warning: TriangleAlert, error: CircleAlert };

interface CalloutProps {
  tone?: keyof typeof ICONS;
  actions?: ReactNode;
  children: ReactNode;
}

export function Callout({ tone = 'info', actions, children }: CalloutProps): ReactNode {
  const Icon = ICONS[tone];
  return (
    <div className="callout" data-tone={tone} role={tone === 'error' ? 'alert' : undefined}>
      <Icon aria-hidden />
      <div className="callout-text">{children}</div>
      {actions}
    </div>
  );
}
