import { ValueMeaning } from '../html/codes';
import { Name } from '../html/Name';

/** Asks TypeScript, which can undo character references, about the value of an attribute. */
export declare function judgeValue(attribute: Name, start: usize, end: usize): ValueMeaning;
