/** Ways to spoil a run file. */
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';

/** A well-formed zip in which `edit` has changed one JSON entry in place. */
export function withEdited(zip, entry, edit) {
  const entries = unzipSync(zip);
  const value = JSON.parse(strFromU8(entries[entry]));
  edit(value);
  return Buffer.from(zipSync({ ...entries, [entry]: strToU8(JSON.stringify(value)) }));
}
