/** A link that carries a run's preset, settings and seed. docs/formats.md describes it. */
import { BUILT_IN_CORPUS_ID } from '../corpus/corpus.ts';
import { PRESETS } from '../methods/presets.ts';
import {
  parseChanges,
  settingsOfMethod,
  settingsSchema,
  type SettingChanges,
} from '../methods/settings.ts';
import type { RunRequest } from './record.ts';
import { InputError } from '../support/errors.ts';
import { ADDED_SETTINGS, withAddedSettings } from './added-settings.ts';

const VERSION = 1;
const ROUTE = '#/train';
const MAX_LENGTH = 4000;
/** Comes last and counts the settings, so that a link cut off anywhere is known to be. */
const END = 'end';
const CUT_OFF = 'This link is cut off or damaged. Ask for the whole of it again.';

/** All of it is in the fragment, which a browser never sends to a server. */
export function linkFor({ corpusId, preset, changes }: RunRequest, base: string): string {
  const settings = Object.entries(changes).map(([key, value]) => [key, String(value)]);
  const query = new URLSearchParams([
    ['link', String(VERSION)],
    ['preset', preset],
    ['corpus', corpusId],
    ...settings,
    [END, String(settings.length)],
  ]);
  return new URL(`${ROUTE}?${query}`, base).href;
}

/** Null for an address that is not such a link. */
export function readLink(url: string): RunRequest | null {
  const { hash } = new URL(url);
  if (!hash.startsWith(`${ROUTE}?link`)) return null;
  if (hash.length > MAX_LENGTH) {
    throw new InputError(`This link is too long: a link has at most ${MAX_LENGTH} characters.`);
  }
  const query = new URLSearchParams(hash.slice(ROUTE.length));
  const take = (key: string): string | null => {
    const value = query.get(key);
    query.delete(key);
    return value;
  };

  const version = Number(take('link'));
  if (version > VERSION) {
    throw new InputError(
      `This link comes from a newer Unbraid: it is version ${version}, and this release reads up to ${VERSION}.`,
    );
  }
  const [preset, corpusId, end] = ['preset', 'corpus', END].map(take);
  if (version !== VERSION || !preset || end !== String(query.size)) throw new InputError(CUT_OFF);
  if (!Object.hasOwn(PRESETS, preset)) throw lacking('preset', preset);
  const unknown = [...query.keys()].find((key) => !Object.hasOwn(settingsSchema.shape, key));
  if (unknown !== undefined) throw lacking('setting', unknown);
  try {
    const given = parseChanges(query);
    const changes = wasShared(given) ? withAddedSettings(given) : given;
    return { corpusId: corpusId ?? BUILT_IN_CORPUS_ID, preset, changes };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    throw new InputError(`This link cannot be used. ${error.message}`);
  }
}

/** Share writes every setting of its day. A link written by hand takes the rest from its preset. */
function wasShared(given: SettingChanges): boolean {
  const keys = given.method && settingsOfMethod(given.method);
  return keys?.every((key) => key in given || key in ADDED_SETTINGS) ?? false;
}

function lacking(kind: string, name: string): InputError {
  return new InputError(
    `This link is damaged, or comes from a newer Unbraid: this release has no ${kind} "${name}".`,
  );
}
