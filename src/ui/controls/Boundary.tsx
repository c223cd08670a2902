import { CircleAlert } from 'lucide-react';
import { Component, type ReactNode, Suspense } from 'react';
import { Button } from './Button.tsx';
import { EmptyState } from './Notice.tsx';

interface BoundaryProps {
  /** What it guards, to start a sentence: `The inspector`. */
  name: string;
  /** A change in this value clears the fault. */
  resetKey?: unknown;
  children?: ReactNode;
}

interface BoundaryState {
  error?: Error;
}

/** Keeps one panel's fault, or its lazy loading, from taking the rest of the screen with it. */
export class Boundary extends Component<BoundaryProps, BoundaryState> {
  override state: BoundaryState = {};

  static getDerivedStateFromError(error: Error): BoundaryState {
    return { error };
  }

  override componentDidUpdate({ resetKey }: BoundaryProps, { error }: BoundaryState): void {
    if (error && resetKey !== this.props.resetKey) this.setState({ error: undefined });
  }

  override render(): ReactNode {
    const { error } = this.state;
    if (!error) return <Suspense>{this.props.children}</Suspense>;
    return (
      <div role="alert">
        <EmptyState
          icon={CircleAlert}
          title={`${this.props.name} could not be shown`}
          action={
            <>
              <Button onClick={() => this.setState({ error: undefined })}>Try again</Button>
              <Button onClick={() => location.reload()}>Reload</Button>
            </>
          }
        >
          Your scenario is intact. {error.message}
        </EmptyState>
      </div>
    );
  }
}
