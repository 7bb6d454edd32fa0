import { beforeEach, expect, test } from 'vitest';
import { Turns } from '../../src/ui/train/turns.ts';

const [maps, scores, curves] = ['maps', 'scores', 'curves'].map(Symbol);
let turns, made, waitingForPaint;

beforeEach(() => {
  [made, waitingForPaint] = [[], []];
  turns = new Turns((next) => waitingForPaint.push(next));
});

const ask = (part, change) => turns.ask(part, () => made.push(change));
const paint = () => waitingForPaint.splice(0).forEach((next) => next());

test('a part changes only once the change before it has been painted', () => {
  ask(maps, 'maps');
  ask(scores, 'scores');
  paint();
  turns.end(maps);
  expect(made).toEqual(['maps']);
  paint();
  expect(made).toEqual(['maps', 'scores']);
});

test('a part that asks again keeps its place, and makes only its newest change', () => {
  ask(maps, 'maps');
  ask(scores, 'old scores');
  ask(curves, 'curves');
  ask(scores, 'new scores');
  for (const part of [maps, scores]) {
    turns.end(part);
    paint();
  }
  expect(made).toEqual(['maps', 'new scores', 'curves']);
});

test('only the part whose turn it is can end it', () => {
  ask(maps, 'maps');
  ask(scores, 'scores');
  turns.end(scores);
  paint();
  expect(made).toEqual(['maps']);
});

test('a part that leaves holds up no other, in its turn or before it', () => {
  ask(maps, 'maps');
  ask(scores, 'scores');
  ask(curves, 'curves');
  turns.leave(scores);
  turns.leave(maps);
  paint();
  expect(made).toEqual(['maps', 'curves']);
});

test('after the line has emptied, the next part is served at once', () => {
  ask(maps, 'first');
  turns.end(maps);
  paint();
  ask(maps, 'second');
  expect(made).toEqual(['first', 'second']);
});
