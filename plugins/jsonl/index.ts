import { recordFilePlugin } from '../../src/index.js';

export default recordFilePlugin('jsonl');
