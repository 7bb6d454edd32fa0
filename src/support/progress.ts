export interface Progress {
  /** What is being done, in words for the user: "Encoding sentences". */
  task: string;
  done: number;
  total: number;
}

/** How a caller follows and cancels slow work. */
export interface Watch {
  onProgress?: (progress: Progress) => void;
  signal?: AbortSignal;
}
