/** Parquet, as Hugging Face and pandas write it. */
import { parquetMetadata, parquetRead, parquetSchema, type FileMetaData } from 'hyparquet';
import { compressors } from 'hyparquet-compressors';
import { InputError, messageOf } from '../../support/errors.ts';
import { holdTo } from '../limits.ts';
import type { InputFile } from '../input-file.ts';
import { sheetsOf } from './records.ts';
import type { Sheet } from './sheet.ts';

/** Hugging Face stores a class as a number, and its name in the file's metadata. */
function nameClasses(records: Record<string, unknown>[], metadata: FileMetaData): void {
  const stored = metadata.key_value_metadata?.find(({ key }) => key === 'huggingface')?.value;
  const features: Record<string, { names?: unknown }> =
    JSON.parse(stored ?? '{}').info?.features ?? {};
  for (const [column, { names }] of Object.entries(features)) {
    if (!Array.isArray(names)) continue;
    for (const record of records) record[column] = names[Number(record[column] ?? -1)];
  }
}

export async function parseParquet({ path, bytes }: InputFile): Promise<Sheet[]> {
  try {
    const file = new Uint8Array(bytes).buffer;
    const metadata = parquetMetadata(file);
    const size = metadata.row_groups.reduce((sum, group) => sum + Number(group.total_byte_size), 0);
    holdTo('rows', Number(metadata.num_rows), path);
    holdTo('bytes', size, path);
    // As arrays, since the library's objects cannot hold a column called "__proto__".
    const names = parquetSchema(metadata).children.map(({ element }) => element.name);
    let rows: unknown[][] = [];
    await parquetRead({ file, metadata, compressors, onComplete: (all) => (rows = all) });
    const records = rows.map((row) => Object.fromEntries(names.map((name, at) => [name, row[at]])));
    nameClasses(records, metadata);
    return sheetsOf(path, 'parquet', records);
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw new InputError(
      `${path}: the Parquet file is damaged or cut short (${messageOf(error)}).`,
    );
  }
}
