import { besideMdream } from '../besideMdream.js';
import { JDK_DOCS } from '../measure.js';

export default besideMdream('the JDK 17 docs', JDK_DOCS, 'openjdk-17-doc');
