export const CHROMIUM_FLAGS: string[];
export function findOnPath(names: string[]): string | undefined;
export function findChromium(): string | undefined;
