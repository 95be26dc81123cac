from dataclasses import replace

import pytest

from bot.app.questions import OpenQuestion


@pytest.mark.parametrize(
    "renamed",
    [
        lambda asked: replace(asked, call=replace(asked.call, name="mydata erase")),
        lambda asked: replace(asked, call=replace(asked.call, options={"gone": 1})),
        lambda asked: replace(asked, question=replace(asked.question, option="gone")),
    ],
    ids=["its command", "an option given", "the option asked for"],
)
async def test_a_question_lapses_if_an_upgrade_has_renamed_part_of_it(table, database, renamed):
    slip_id = (await table("/mydata delete")).cards[0].asked.slip_id

    def upgrade(store):
        store.slips.replace(
            slip_id, renamed(store.slips.get(OpenQuestion, slip_id, table.seat.request.place).value)
        )

    await database.use(upgrade)
    await table("answer Delete\n#= refused says=lapsed")
