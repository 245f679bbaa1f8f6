export interface TreeFile {
  /** Its path in the tree. */
  path: string;
  size: number;
  modified: Date;
  /** Changes when its content does. */
  version: string;
}

/** The files of a folder or jar. A path is relative, with slashes, and has no `.` or `..` in it. */
export interface Tree {
  find(path: string): TreeFile | 'folder' | undefined;
  /** The paths of all files. */
  paths(): string[];
  /** Hands `take` each chunk, to copy what it needs, until it says no. Answers whether the end was reached. */
  read(file: TreeFile, take: (chunk: Buffer) => boolean): Promise<boolean>;
  close(): void;
}
