/** One of our own equations, typeset. KaTeX is large, so import this lazily. */
import katex from 'katex';
import 'katex/dist/katex.min.css';
import { useLayoutEffect, useRef, type ReactNode } from 'react';

export default function Equation({ tex }: { tex: string }): ReactNode {
  const element = useRef<HTMLSpanElement>(null);
  useLayoutEffect(() => katex.render(`\\displaystyle ${tex}`, element.current!), [tex]);
  return <span ref={element} className="equation" />;
}
