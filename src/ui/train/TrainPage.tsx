/** The Train page. */
import type { ReactNode } from 'react';
import { Setup } from '../setup/Setup.tsx';

export default function TrainPage(): ReactNode {
  return <Setup />;
}
