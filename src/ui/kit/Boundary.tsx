/** Keeps a part that fails to draw, or to download, from blanking the whole studio. */
import { TriangleAlert } from 'lucide-react';
import { Component, type ReactNode } from 'react';
import { messageOf } from '../../support/errors.ts';
import { Button } from './Button.tsx';
import { Empty } from './Status.tsx';

export class Boundary extends Component<{ children: ReactNode }, { error: string | null }> {
  override state = { error: null };

  static getDerivedStateFromError(error: unknown): { error: string } {
    return { error: messageOf(error) };
  }

  override render(): ReactNode {
    if (this.state.error === null) return this.props.children;
    return (
      <Empty
        icon={TriangleAlert}
        title="This could not be shown"
        actions={<Button onClick={() => location.reload()}>Reload</Button>}
      >
        <span role="alert">{this.state.error}</span>
      </Empty>
    );
  }
}
