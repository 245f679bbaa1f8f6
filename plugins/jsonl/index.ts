import { recordFilePlugin } from './recordFilePlugin.js';

export default recordFilePlugin('jsonl');
