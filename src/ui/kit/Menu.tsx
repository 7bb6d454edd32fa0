/** A button that opens a list of actions. */
import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button, Menu as AriaMenu, MenuItem, MenuTrigger, Popover } from 'react-aria-components';
import { attempt } from './async.ts';

export interface MenuAction {
  label: string;
  icon?: LucideIcon;
  disabled?: boolean;
  /** A failure becomes a notice. */
  run: () => unknown;
}

interface MenuProps {
  label: string;
  icon: LucideIcon;
  actions: MenuAction[];
  /** Words beside the icon; without them the button shows the icon alone. */
  children?: ReactNode;
}

export function Menu({ label, icon: Icon, actions, children }: MenuProps): ReactNode {
  return (
    <MenuTrigger>
      <Button
        className="button"
        data-icon={!children || undefined}
        data-variant="quiet"
        data-size="small"
        aria-label={children ? undefined : label}
      >
        <Icon aria-hidden />
        {children}
      </Button>
      <Popover className="popover" placement="bottom end" offset={4}>
        <AriaMenu className="menu">
          {actions.map((action) => (
            <MenuItem
              key={action.label}
              className="row"
              textValue={action.label}
              isDisabled={action.disabled}
              onAction={() => attempt(action.run)}
            >
              {action.icon && <action.icon aria-hidden />}
              {action.label}
            </MenuItem>
          ))}
        </AriaMenu>
      </Popover>
    </MenuTrigger>
  );
}
