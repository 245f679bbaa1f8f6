// What a job that checks a site emits in `finish`, so that the report can show it without knowing the job.

export type Severity = 'error' | 'warning' | 'notice';

/** A kind of finding. */
export interface ReportCheck {
  id: string;
  title: string;
  severity: Severity;
  /** The word by which its findings are counted, such as "broken". */
  label: string;
  advice: string;
  /** The command that prints all its findings. */
  command: string;
  /** Why the check was not run. */
  skipped?: string;
}

/** One record for each job. */
export interface ReportJob {
  /** As in "The link check found nothing". */
  job: string;
  /** The run that was checked. */
  run: number;
  /** Whether there was a baseline or an earlier run to tell new from known. */
  compared: boolean;
  /** In the order in which to mend them. */
  checks: ReportCheck[];
  /** Whether the report also names the checks that found nothing. */
  listsPassed?: boolean;
  /** What the job could not see. */
  notes?: string[];
  /** A collection with each page's url, status, title, description, h1, canonical, indexable and words. */
  pageFacts?: string;
}

export interface ReportFinding {
  job: string;
  /** The id of one of the job's checks. */
  check: string;
  url: string;
  detail: string;
  new: boolean;
  /** Given where `url` is a link's target. Without them, the fault is on the page `url`. */
  referrers?: { toJSON(): ReportReferrer[] } | ReportReferrer[];
  /** For a fault on a page: the link, image or canonical that it is about, and its place. */
  target?: string | null;
  line?: number | null;
  file?: string | null;
}

export interface ReportReferrer {
  url: string;
  /** Null in a sitemap. */
  line: number | null;
  text: string;
  /** In a local folder: the page's file, relative to the working directory. */
  file?: string;
}

/** A finding of the baseline or of the previous run that is gone. */
export interface ReportMended {
  job: string;
  /** What kind of finding it was, in words. */
  label: string;
  url: string;
  target?: string | null;
}

/** The records, by collection. */
export interface ReportRecords {
  'report.jobs': ReportJob;
  'report.findings': ReportFinding;
  'report.mended': ReportMended;
}
