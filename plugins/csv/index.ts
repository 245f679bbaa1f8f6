import { recordFilePlugin } from '../jsonl/recordFilePlugin.js';

export default recordFilePlugin('csv');
