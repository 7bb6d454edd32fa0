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

export function Tabs<Key extends string>(props: TabsProps<Key>): ReactNode {
  const { label, tabs, value, onChange, actions, className = '' } = props;
  const id = useId();
  const chosen = tabs.findIndex(({ key }) => key === value);

  function onKeyDown(event: KeyboardEvent): void {
    const place = { ArrowLeft: chosen - 1, ArrowRight: chosen + 1, Home: 0, End: -1 }[event.key];
    if (place === undefined) return;
    event.preventDefault();
    const { key } = tabs.at(place % tabs.length)!;
    onChange(key);
    document.getElementById(`${id}-${key}`)!.focus();
  }

  return (
    <div className={`tabs column ${className}`}>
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
        key={value}
        id={id}
        role="tabpanel"
        className="tabs-panel"
        aria-labelledby={`${id}-${value}`}
        tabIndex={0}
      >
        {tabs[chosen].panel}
      </div>
    </div>
  );
}
