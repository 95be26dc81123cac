"""The cards of a fight: what has just happened, what comes next, and the buttons for it."""

from collections.abc import Sequence
from dataclasses import replace

from bot.cards import dice_pictures
from bot.cards.actions import action_tone, saving_tone
from bot.cards.card import Card, Detail, Line, Tone, indented, paragraphs, quiet, strong
from bot.cards.fight import events
from bot.cards.fight.roster import buttons, next_lines, roster_lines
from bot.cards.fight.rounds import brief, round_lines, round_title
from bot.cards.phrases import rules_footer, when, wins
from bot.model.events import Acted, Ended, Joined, Regrouped, Removed, Resolved, Started, Tested, Undone
from bot.model.results.fight import FightStatus, FightUpdate, Reminder
from bot.model.views import FightView, Seen, Unseen
from rules.changes import Edit
from rules.fighter import Side
from rules.refusal import listed

_SET_APART = 4  # More events than this go without blank lines between them.


def update_cards(result: FightUpdate) -> list[Card]:
    """A round is a message of its own. The last card says what comes next."""
    view = result.view
    rounds = [event for event in result.events if isinstance(event, Resolved)]
    others = [event for event in result.events if not isinstance(event, Resolved)]
    cards = [_happenings(others, view, result.pictures)] if others else []
    cards += [_rounds(rounds, result.pictures)] if rounds else []
    last = cards.pop()
    closing = replace(last, body=lambda detail: paragraphs(last.body(detail), next_lines(view)))
    acting = view.joined and not rounds and any(isinstance(event, Acted | Tested) for event in others)
    actors = [event.who.id for event in others if isinstance(event, Acted)]
    offers = [f.id for f in view.offers if f.id in actors] or [f.id for f in view.offers]
    pressed = buttons(view, all_of_them=not acting, offered=offers[0] if len(offers) == 1 else 0)
    if result.gm_only:
        # The players' version follows with every button but those for a hidden foe's choice.
        own = pressed[:2] if any(f.who.gms_foe for f in view.offers) else []
        return [_for_gm(card) for card in (*cards, replace(closing, buttons=own))]
    ping, why = result.to_ping, "your move"
    if not ping:
        ping, why = (view.gm.id,) if result.ping_gm else (), "ready to resolve"
    return [*cards, replace(closing, buttons=pressed, ping=ping, ping_text=f"Round {view.round}, {why}:")]


def _for_gm(card: Card) -> Card:
    return replace(card, footer=f"GM only · {card.footer}", tone=Tone.ASIDE)


def _happenings(happened: Sequence[Seen], view: FightView, pictures: bool) -> Card:
    """The most telling event gives the title. Where the cast has changed, the whole roster follows."""
    entrants = [name for event in happened if _enters(event) for name in events.named_in(event)]
    listed_events = [event for event in happened if not (isinstance(event, Started) or _enters(event))]
    acts = [event for event in listed_events if isinstance(event, Acted)]
    main = [*acts, *(event for event in listed_events if not isinstance(event, Regrouped)), *happened][0]
    alike = [event for event in listed_events if type(event) is type(main)]
    recast = bool(entrants) or isinstance(main, Started | Removed | Undone | Ended)

    def body(detail: Detail) -> list[Line]:
        blocks = [
            _block(event, view, detail, headed=event is not main or len(alike) > 1) for event in listed_events
        ]
        if acts:
            return paragraphs(*blocks, [[quiet(f"{events.joining(entrants)}.")]] if entrants else [])
        lines = paragraphs(*blocks) if len(blocks) <= _SET_APART else [line for b in blocks for line in b]
        shown = detail if view.open else max(detail, Detail.TOTALS)
        return paragraphs(lines, roster_lines(view, shown) if recast else [])

    title = events.joining(entrants) if _enters(main) else _title(main, alike, view)
    rolled = [(act.who.name, act.action) for act in acts if _shows_dice(act)]
    picture = dice_pictures.of_actions(rolled) if pictures and rolled else None
    return Card(title, body, rules_footer(view.rules), _tone(main), picture=picture, whole=True)


def _title(main: Seen, alike: Sequence[Seen], view: FightView) -> str:
    if len(alike) > 1:
        verb = "act" if isinstance(main, Acted) else "roll" if isinstance(main, Tested) else "are changed"
        return f"{listed([name for event in alike for name in events.named_in(event)], most=3)} {verb}"
    if isinstance(main, Ended) and view.winner:
        return f"{events.heading(main)}: {wins(view.winner)}"
    return view.name if isinstance(main, Started) and view.name else events.heading(main)


def _shows_dice(act: Acted) -> bool:
    return not act.afterthought or action_tone(act.action) is Tone.RAGE


def _enters(event: Seen) -> bool:
    return isinstance(event, Joined) or (isinstance(event, Unseen) and event.what == "joined")


def _block(event: Seen, view: FightView, detail: Detail, *, headed: bool) -> list[Line]:
    lines = events.lines(event, view.rules, detail)
    if not headed or isinstance(event, Regrouped | Unseen):
        return lines
    if isinstance(event, Edit) and len(lines) == 1:
        return [[f"{event.who.name}: ", *lines[0]]]
    if detail is Detail.SUMMARY:
        return [[events.heading(event)]]
    return [[strong(events.heading(event))], *lines]


def _tone(event: Seen) -> Tone:
    if isinstance(event, Acted):
        return action_tone(event.action)
    return saving_tone(event.feat.roll) if isinstance(event, Tested) and event.feat else Tone.PLAIN


def _rounds(rounds: Sequence[Resolved], pictures: bool) -> Card:
    *earlier, last = rounds
    report = last.report

    def body(detail: Detail) -> list[Line]:
        if detail is Detail.DICE:
            before = [
                [[strong(round_title(r.report))], *indented(round_lines(r.report, detail))] for r in earlier
            ]
        else:
            before = [[line for r in earlier for line in brief(r.report)]]
        own: list[Line] = [[strong(round_title(report))]] if earlier else []
        return paragraphs(*before, own + events.lines(last, report.rules, detail))

    title = f"Rounds {earlier[0].report.number} to {report.number}" if earlier else events.heading(last)
    winners = {melee.winner for melee in report.melees if melee.contested}
    tone = Tone.GOOD if winners == {Side.PARTY} else Tone.BAD if winners == {Side.FOES} else Tone.PLAIN
    picture = dice_pictures.of_round(report) if pictures and not last.shared_again else None
    return Card(title, body, rules_footer(report.rules), tone, picture=picture, whole=True)


def status_card(status: FightStatus) -> Card:
    view, last = status.view, status.last_round

    def body(detail: Detail) -> list[Line]:
        notes: list[Line] = [[f"GM: {view.gm.name}"]]
        if status.rules_waiting:
            notes.append([quiet("The table's rules have changed, and apply from the next round.")])
        if view.undelivered:
            notes.append([strong("The last round was fought but not posted"), f": {view.undelivered}."])
        recap: list[Line] = []
        if last and status.last_round_at:
            # The roster is what matters here, so the round shrinks first.
            shrunk = Detail(min(detail + (detail > Detail.DICE), Detail.SUMMARY))
            recap = [[strong(round_title(last.report))], ["Fought ", when(status.last_round_at)]]
            recap += events.lines(last, view.rules, shrunk)
        return paragraphs(roster_lines(view, detail), next_lines(view) + notes, recap)

    card = Card(f"{view.name or 'The fight'}, round {view.round}", body, rules_footer(view.rules), whole=True)
    card = replace(card, buttons=buttons(view, all_of_them=True))
    return _for_gm(card) if status.gm_only else card


def reminder_card(reminder: Reminder) -> Card:
    view = reminder.view
    note: Line = [quiet("Then the absent attack as they last did, or pass.")]
    return Card(
        f"Round {view.round} is nearly due",
        lambda _: [*next_lines(view), note],
        buttons=buttons(view, all_of_them=False),
        ping=reminder.to_ping,
        ping_text=f"Round {view.round}, time is short:",
    )
