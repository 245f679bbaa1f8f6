/** Something to do to a page in the browser, before it is read. */
export type PageAction =
  | { type: 'wait'; milliseconds?: number; selector?: string }
  | { type: 'click'; selector: string; all?: boolean }
  /** Types into the element that has the focus. */
  | { type: 'write'; text: string }
  | { type: 'press'; key: string }
  /** By one screen, or by the height of the selector's element. */
  | { type: 'scroll'; direction?: 'up' | 'down'; selector?: string }
  /** A PNG, or with `quality` a JPEG. */
  | { type: 'screenshot'; fullPage?: boolean; quality?: number; viewport?: { width: number; height: number } }
  /** Keeps the HTML as it is now. */
  | { type: 'scrape' }
  | { type: 'executeJavascript'; script: string }
  | { type: 'pdf'; format?: string; landscape?: boolean; scale?: number };

/** What the actions gave, each list in their order. Screenshots and PDFs are `data:` URLs. */
export interface ActionResults {
  screenshots: string[];
  scrapes: { url: string; html: string }[];
  javascriptReturns: { type: string; value: unknown }[];
  pdfs: string[];
}
