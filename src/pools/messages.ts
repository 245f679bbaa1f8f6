/** Several jobs travel in one piscina task. They are numbered from `firstId`. */
export interface Batch<Job> {
  firstId: number;
  jobs: Job[];
}

/** Results travel apart from their batch, so that a fast job never waits for a slow one. */
export interface Results<Result> {
  ids: number[];
  results: Result[];
}
