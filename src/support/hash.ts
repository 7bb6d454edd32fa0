import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex } from '@noble/hashes/utils.js';

/** The platform's own digest is missing from pages on plain HTTP. */
export const sha256Of = (bytes: Uint8Array): string => bytesToHex(sha256(bytes));
