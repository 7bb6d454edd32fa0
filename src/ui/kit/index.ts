/** The small parts that every page is made of. */
import './controls.css';
import './surfaces.css';

export { attempt, useAsync, type Outcome } from './async.ts';
export { Boundary } from './Boundary.tsx';
export { Button, FileButton, IconButton } from './Button.tsx';
export { Card } from './Card.tsx';
export { DataTable, sorted, usePaged, type Cell, type Order, type Table } from './DataTable.tsx';
export { Dialog } from './Dialog.tsx';
export { Field, Segmented, Select, Switch } from './Field.tsx';
export * from './format.ts';
export { Menu, type MenuAction } from './Menu.tsx';
export { RenameDialog } from './RenameDialog.tsx';
export { Callout, Empty, Loading, ProgressBar } from './Status.tsx';
export { Tabs } from './Tabs.tsx';
export { StyleMark, StyleTag, Text } from './Text.tsx';
