/** What the studio has to say, in a corner, without taking the focus. */
import { X } from 'lucide-react';
import { useEffect, useState, type ReactNode } from 'react';
import type { Notice } from '../../studio/state.ts';
import { studio } from '../../studio/studio.ts';
import { attempt, Button, Callout, IconButton } from '../kit/index.ts';
import { useStudio } from '../useStudio.ts';

const LINGER_MS = 8000;

export function Notices(): ReactNode {
  const notices = useStudio((state) => state.notices);
  return (
    // The data attribute keeps notices readable and clickable while a dialog is open.
    <section className="notices" aria-label="Notices" aria-live="polite" data-react-aria-top-layer>
      {notices.map((notice) => (
        <NoticeView key={notice.id} notice={notice} />
      ))}
    </section>
  );
}

function NoticeView({ notice: { id, tone, text, action } }: { notice: Notice }): ReactNode {
  const [held, setHeld] = useState(false);
  // Whatever went wrong, or can still be undone, stays until it is dismissed.
  const passing = tone === 'info' && !action && !held;
  useEffect(() => {
    if (!passing) return undefined;
    const timer = setTimeout(() => studio.dismiss(id), LINGER_MS);
    return () => clearTimeout(timer);
  }, [id, passing]);

  return (
    <div onPointerEnter={() => setHeld(true)} onPointerLeave={() => setHeld(false)}>
      <Callout
        tone={tone}
        actions={
          <>
            {action && (
              <Button
                size="small"
                onClick={() => {
                  studio.dismiss(id);
                  attempt(action.run);
                }}
              >
                {action.label}
              </Button>
            )}
            <IconButton size="small" icon={X} label="Dismiss" onClick={() => studio.dismiss(id)} />
          </>
        }
      >
        {text}
      </Callout>
    </div>
  );
}
