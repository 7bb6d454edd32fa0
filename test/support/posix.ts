/** Why a test is skipped on Windows. */
export const IS_WINDOWS = process.platform === 'win32';
export const NEEDS_POSIX = 'Windows has neither `sh` nor signals that a process can catch.';
