/** A part of a form that takes dropped files, and whole folders. */
import type { ReactNode } from 'react';
import { DropZone, type DropItem } from 'react-aria-components';
import type { FolderFile } from '../../storage/model-folder.ts';

export type DroppedFile = FolderFile & { file: File };

async function filesOf(
  items: Iterable<DropItem> | AsyncIterable<DropItem>,
  folder = '',
): Promise<DroppedFile[]> {
  const files: DroppedFile[] = [];
  for await (const item of items) {
    if (item.kind === 'file') files.push({ path: folder + item.name, file: await item.getFile() });
    if (item.kind === 'directory') {
      files.push(...(await filesOf(item.getEntries(), `${folder}${item.name}/`)));
    }
  }
  return files;
}

interface DropFieldProps {
  label: string;
  onDrop: (files: Promise<DroppedFile[]>) => void;
  children: ReactNode;
}

export function DropField({ label, onDrop, children }: DropFieldProps): ReactNode {
  return (
    <DropZone
      className="drop-field"
      data-own-drop
      aria-label={label}
      onDrop={({ items }) => onDrop(filesOf(items))}
    >
      {children}
    </DropZone>
  );
}
