/** Several panels in one place. Only the chosen one is mounted. */
import type { ReactNode } from 'react';
import { Tab, TabList, TabPanel, Tabs as AriaTabs } from 'react-aria-components';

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
  return (
    <AriaTabs
      className={`tabs ${className}`}
      selectedKey={value}
      onSelectionChange={(key) => onChange(key as Key)}
    >
      <div className="tabs-head row">
        <TabList aria-label={label}>
          {tabs.map((tab) => (
            <Tab key={tab.key} id={tab.key}>
              {tab.label}
            </Tab>
          ))}
        </TabList>
        {actions && <div className="row push">{actions}</div>}
      </div>
      {tabs.map((tab) => (
        <TabPanel key={tab.key} id={tab.key} className="tabs-panel">
          {tab.panel}
        </TabPanel>
      ))}
    </AriaTabs>
  );
}
