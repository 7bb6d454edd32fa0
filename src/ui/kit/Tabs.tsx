/**
 * Several panels in one place. Only the chosen one is mounted. These are not React Aria's tabs,
 * whose panel forces a layout of the page at each render, and so at each frame of a run.
 */
import { useId, type KeyboardEvent, type ReactNode } from 'react';

interface TabsProps<Key> {
  label: string;
  tabs: { key: Key; label: ReactNode; panel: ReactNode }[];
  value: Key;
  onChange: (key: Key) => void;
  /** Shown at the far end of the row of tabs. */
  actions?: ReactNode;
  className?: string;
}

export function Tabs<Key extends string>({
  label,
  tabs,
  value,
  onChange,
  actions,
  className = '',
}: TabsProps<Key>): ReactNode {
  const id = useId();
  const chosen = Math.max(
    0,
    tabs.findIndex(({ key }) => key === value),
  );

  function onKeyDown(event: KeyboardEvent): void {
    const places: Record<string, number> = {
      ArrowLeft: chosen - 1,
      ArrowRight: chosen + 1,
      Home: 0,
      End: -1,
    };
    if (!Object.hasOwn(places, event.key)) return;
    event.preventDefault();
    const { key } = tabs.at(places[event.key] % tabs.length)!;
    onChange(key);
    document.getElementById(`${id}-${key}`)!.focus();
  }

  return (
    <div className={`tabs ${className}`}>
      <div className="tabs-head row">
        <div role="tablist" aria-label={label}>
          {tabs.map((tab, index) => (
            <button
              key={tab.key}
              type="button"
              role="tab"
              id={`${id}-${tab.key}`}
              aria-selected={index === chosen}
              aria-controls={id}
              tabIndex={index === chosen ? 0 : -1}
              onClick={() => index !== chosen && onChange(tab.key)}
              onKeyDown={onKeyDown}
            >
              {tab.label}
            </button>
          ))}
        </div>
        {actions && <div className="row push">{actions}</div>}
      </div>
      <div
        key={tabs[chosen].key}
        id={id}
        role="tabpanel"
        className="tabs-panel"
        aria-labelledby={`${id}-${tabs[chosen].key}`}
        tabIndex={0}
      >
        {tabs[chosen].panel}
      </div>
    </div>
  );
}
