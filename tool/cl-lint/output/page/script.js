// Draws the report from its data. The user's text only ever becomes text nodes.
'use strict';

const PAGE_SIZE = 50;
const LANES = [ 'host', 'mapped', 'device' ];
// For each handover, the lane that it is drawn in.
const LANE_OF = {
  create : 'device',
  transfer : 'device',
  launch : 'device',
  map : 'mapped',
  unmap : 'device',
  release : 'host',
};

const byId = id => document.getElementById(id);
const report = JSON.parse(byId('data').textContent);
const filter = {
  check : '',
  file : '',
  category : '',
  words : ''
};
let first = 0;

function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** A folded part, whose content is made when it is first opened. */
function fold(className, heading, content) {
  const details = make('details', {className}, make('summary', {}, ...heading));
  details.addEventListener('toggle', () => details.append(...content()), {once : true});
  return details;
}

const fileOf = step => report.files[step.file];
const placeOf = step => `${fileOf(step).path}:${step.line}`;

/** A path, which may wrap after any slash. */
const breakable = path => path.split(/(?<=\/)/).flatMap(part => [part, make('wbr', {})]);
const placeLabel = place => make('span', {className : 'place'}, ...breakable(place));

function excerpt(step) {
  const {lines} = fileOf(step);
  const block = make('pre', {});
  let [from, to] = [ step.line - report.context, step.line + report.context ];
  while (from < step.line && !lines[from])
    ++from;
  while (to > step.line && !lines[to])
    --to;
  for (let line = from; line <= to; ++line) {
    const text = line === step.line ? [ step.before, make('mark', {}, step.marked), step.after ]
                                    : [ lines[line] ];
    block.append(make('span', {className : 'number'}, `${line}`.padStart(5) + '  '), ...text, '\n');
  }
  return block;
}

function stepItem(step) {
  return make('li', {className : step.isFault ? 'fault' : ''},
              make('p', {}, step.message, ' ', placeLabel(placeOf(step))), excerpt(step));
}

/** Who owns the buffer after a step. A command does not take a mapped buffer from the host. */
function ownerAfter(owner, {handover}) {
  if (handover === 'release')
    return null;
  const isCommand = handover === 'transfer' || handover === 'launch';
  return !handover || (isCommand && owner !== undefined) ? owner : LANE_OF[handover];
}

/** Nothing unless the steps tell the story of one buffer. */
function ownership(steps) {
  const count = handover => steps.filter(step => step.handover === handover).length;
  const drawn = steps.filter(step => step.handover || step.isFault);
  if (drawn.length < 2 || count('create') > 1 ||
      drawn.every(step => !step.handover || step.handover === 'launch'))
    return [];
  const head = make('tr', {}, make('th', {}));
  const rows = LANES.map(lane => make('tr', {}, make('th', {scope : 'row'}, lane)));
  let owner = drawn[0].handover === 'create' ? 'host' : undefined;
  for (const step of drawn) {
    const before = owner;
    owner = ownerAfter(owner, step);
    head.append(make('th', {colSpan : 3, scope : 'col'}, step.handover || 'use'));
    LANES.forEach((lane, row) => {
      const cell = (by, ...content) =>
          make('td', {className : by === lane ? 'owns' : ''}, ...content);
      const acts = lane === (LANE_OF[step.handover] || 'host');
      const middle = acts ? cell(owner, make('b', {}, steps.indexOf(step) + 1)) : cell(owner);
      middle.classList.toggle('fault', acts && step.isFault);
      rows[row].append(cell(before), middle, cell(owner));
    });
  }
  return [ make(
      'figure', {}, make('table', {className : 'owners'}, head, ...rows),
      make('figcaption', {}, 'The bar shows who owns the buffer. The red step is the fault.')) ];
}

function story(finding) {
  const parts = [...ownership(finding.steps), make('ol', {}, ...finding.steps.map(stepItem)) ];
  if (finding.remarks.length)
    parts.push(make('ul', {}, ...finding.remarks.map(stepItem)));
  if (finding.fix) {
    parts.push(make('p', {}, 'cl-lint --fix makes this edit:'));
    parts.push(make('pre', {}, `- ${finding.fix.old}\n+ ${finding.fix.new}`));
  }
  const page = report.pages[finding.check];
  if (page)
    parts.push(fold('', [ 'About this check' ], () => [make('pre', {className : 'page'}, page)]));
  return parts;
}

function card(finding) {
  const about = make('span', {className : 'about'},
                     make('span', {className : `kind ${finding.category}`}, finding.category),
                     ` · ${finding.check} · ${placeOf(finding.fault)}`,
                     finding.function ? ` · in ${finding.function}` : '');
  return fold('finding', [ finding.fault.message, about ], () => story(finding));
}

/** The findings that pass the filters, leaving one of them aside if it is named. */
function matching(aside) {
  const keys = [ 'check', 'file', 'category' ].filter(key => key !== aside && filter[key]);
  return report.findings.filter(each => keys.every(key => each[key] === filter[key]) &&
                                        each.words.includes(filter.words));
}

function drawTally(id, key) {
  const counts = new Map(filter[key] ? [ [ filter[key], 0 ] ] : []);
  for (const each of matching(key))
    counts.set(each[key], (counts.get(each[key]) || 0) + 1);
  const buttons = document.createDocumentFragment();
  for (const [name, count] of [...counts].sort((a, b) => b[1] - a[1])) {
    const isChosen = filter[key] === name;
    const onclick = () => {
      narrow({[key] : isChosen ? '' : name});
      const pressed = [...byId(id).children ].find(button => button.value === name);
      if (pressed)
        pressed.focus();
    };
    buttons.append(make('button', {value : name, ariaPressed : isChosen, onclick},
                        make('span', {}, ...breakable(name)), make('b', {}, count)));
  }
  byId(id).replaceChildren(buttons);
}

function drawPage(start) {
  first = start;
  const found = matching();
  const cards = found.slice(first, first + PAGE_SIZE).map(card);
  const all = report.findings.length;
  byId('findings').replaceChildren(...cards);
  byId('shown').textContent = found.length
                                  ? `${first + 1} to ${first + cards.length} of ${found.length}`
                                  : (all ? 'No finding matches.' : 'No findings.');
  byId('pages').hidden = found.length <= PAGE_SIZE;
  byId('previous').disabled = !first;
  byId('next').disabled = first + PAGE_SIZE >= found.length;
  if (cards.length)
    cards[0].open = true;
}

function narrow(change) {
  Object.assign(filter, change);
  drawTally('checks', 'check');
  drawTally('files', 'file');
  drawPage(0);
}

function turn(pages) {
  drawPage(first + pages * PAGE_SIZE);
  byId('filters').scrollIntoView();
}

function drawGaps() {
  const gaps = report.gaps.filter(gap => gap.rows.length);
  const row = ([ place, cause ]) => make('li', {}, placeLabel(place), ' ', cause);
  byId('gaps').classList.toggle('some', gaps.length > 0);
  for (const {title, rows} of gaps)
    byId('gaps').append(
        fold('', [ `${title} (${rows.length})` ], () => [make('ul', {}, ...rows.map(row))]));
  if (!gaps.length)
    byId('gaps').append('Every file that was selected was analysed fully.');
}

for (const each of report.findings) {
  each.fault = each.steps.find(step => step.isFault);
  each.file = fileOf(each.fault).path;
  each.words = [
    each.fault.message, each.function, placeOf(each.fault), each.check
  ].join('\n').toLowerCase();
}
for (const name of new Set(report.findings.map(each => each.category)))
  byId('category').append(make('option', {}, name));
document.title = `cl-lint: ${report.project}`;
byId('project').textContent = report.project;
byId('headline').textContent = report.headline;
byId('search').oninput = event => narrow({words : event.target.value.trim().toLowerCase()});
byId('category').onchange = event => narrow({category : event.target.value});
byId('clear').onclick = () => {
  byId('search').value = byId('category').value = '';
  narrow({check : '', file : '', category : '', words : ''});
};
byId('previous').onclick = () => turn(-1);
byId('next').onclick = () => turn(1);
drawGaps();
narrow({});
