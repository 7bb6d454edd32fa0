/** Downloads a model's files from the Hugging Face hub. */
import { InputError, messageOf } from '../support/errors.ts';
import type { Watch } from '../support/progress.ts';
import { fetchBytes, StatusError, type Patience } from './download.ts';

export interface Hub extends Patience {
  endpoint: string;
  token?: string;
}

export const PUBLIC_HUB: Hub = {
  endpoint: 'https://huggingface.co',
  stallSeconds: 30,
  retrySeconds: [0.5, 2, 5],
};

export interface HubModel {
  repository: string;
  revision: string;
}

const WORD = String.raw`\w[\w.-]*`;
const HUB_NAME = new RegExp(`^(${WORD}(?:/${WORD})?)(?:@(${WORD}(?:/${WORD})*))?$`);

/** Reads `owner/name` or `owner/name@revision`. */
export function parseHubName(name: string): HubModel {
  const match = HUB_NAME.exec(name);
  if (!match) {
    throw new InputError(`"${name}" is neither a model folder nor a hub name like owner/model.`);
  }
  return { repository: match[1], revision: match[2] ?? 'main' };
}

export function hubUrl(hub: Hub, { repository, revision }: HubModel, file: string): string {
  return `${hub.endpoint}/${repository}/resolve/${encodeURIComponent(revision)}/${file}`;
}

export function hubHeaders({ token }: Hub): Record<string, string> {
  return token ? { Authorization: `Bearer ${token}` } : {};
}

/** Null when the model has no such file. */
export async function download(
  hub: Hub,
  model: HubModel,
  file: string,
  { onProgress, signal }: Watch = {},
): Promise<Uint8Array<ArrayBuffer> | null> {
  const what = `${file} of ${model.repository}`;
  try {
    return await fetchBytes(hubUrl(hub, model, file), {
      ...hub,
      headers: hubHeaders(hub),
      signal,
      onBytes: (done, total) => onProgress?.({ task: `Downloading ${what}`, done, total }),
    });
  } catch (error) {
    signal?.throwIfAborted();
    const status = error instanceof StatusError && error.status;
    if (status === 404) return null;
    throw new InputError(
      status === 401 || status === 403
        ? `The hub refused ${model.repository} (status ${status}): no model has that name, or it is private.`
        : `Could not download ${what} from ${hub.endpoint} (${status ? `status ${status}` : messageOf(error)}). ` +
            'Check the connection and try again, or use a model folder.',
    );
  }
}
