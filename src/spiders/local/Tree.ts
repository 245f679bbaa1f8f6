export interface TreeFile {
  /** The file's path in the tree. */
  path: string;
  size: number;
  modified: Date;
  /** Changes when the file's content does. */
  version: string;
}

/** The files of a folder or jar. A path is relative, with slashes, and has no `.` or `..` in it. */
export interface Tree {
  find(path: string): TreeFile | 'folder' | undefined;
  /** The paths of all files. */
  paths(): string[];
  /** Calls `take` with each chunk, which is not to be kept, until it returns false. Resolves to whether the end was reached. */
  read(file: TreeFile, take: (chunk: Buffer) => boolean): Promise<boolean>;
  close(): void;
}
