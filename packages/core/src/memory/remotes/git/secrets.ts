export { secretIn } from '../../../support/secrets/detect.js';
