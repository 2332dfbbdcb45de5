"""The real processes in which bots search: their answers, their faults, and their ends."""

import asyncio
import os
import signal
import sys
from textwrap import dedent

import pytest

from cardhall.engine.registry import GAMES
from cardhall.engine.thinking import Question
from cardhall.launch.processes import thinker_pool
from cardhall.launch.processes.messages import Thought
from cardhall.launch.processes.thinker_pool import GameFault, ThinkerPool
from support.clients import seat_together
from support.programs import eventually, is_alive, thinkers


def question(game="hearts", called=None):
    dealt = GAMES[game]("1", GAMES[game].seat_counts[0], GAMES[game].fill_options({}))
    return Question(called or game, 1, "expert", dealt.view(0), dealt.legal(0), "seed")


def ask(pool, question, asker="Ann", is_wanted=lambda: True):
    return asyncio.wrap_future(pool(question, asker, is_wanted))


def install_odd_hearts(home, rate):
    """Only the workers load it. Its rule of thumb runs the statement `rate`."""
    (home / "games").mkdir(parents=True)
    source = f"""
        import os, pathlib, signal, sys, time
        from cardhall.engine.classics.hearts import Hearts, Phrase

        class Odd(Hearts):
            name, title = "odd", Phrase("Odd")

            def rate(self, seat, move):
                {rate}
                return 0
    """
    (home / "games" / "odd.py").write_text(dedent(source))
    return question(called="odd")


@pytest.mark.parametrize("game", ["hearts", "crazy-eights", "go-fish", "gin-rummy"])
@pytest.mark.long(but=[0])
async def test_a_worker_starts_when_needed_and_answers_as_this_process_would(game):
    async with ThinkerPool() as pool:
        assert await ask(pool, question(game), is_wanted=lambda: False) is None
        assert not thinkers()
        assert await ask(pool, question(game)) == question(game).search()
        assert await ask(pool, question(called="removed")) is None
        (worker,) = thinkers()
        assert os.getpriority(os.PRIO_PROCESS, worker) >= min(19, os.nice(0) + 10)
    assert not is_alive(worker)


@pytest.fixture
def searches(monkeypatch):
    """Replaces the processes, and lists the seed and the share of each search."""
    seen = []

    async def answer(self, request):
        seen.append((request.question["seed"], request.share))
        await asyncio.sleep(0)
        return Thought(({"type": "draw"}, 1))

    monkeypatch.setattr(thinker_pool._Worker, "ask", answer)
    monkeypatch.setattr(thinker_pool._Worker, "_run", lambda self: asyncio.sleep(0))
    return seen


async def ask_for_each(askers):
    async with ThinkerPool(workers=2) as pool:
        asked = [ask(pool, Question("", 1, "", {}, [], asker), asker) for asker in askers]
        return await asyncio.gather(*asked)


async def test_one_askers_many_questions_do_not_hold_up_another(searches):
    await ask_for_each(["Ann"] * 30 + ["Bob"])
    assert searches[:2] == [("Ann", 1), ("Bob", 1)] and {share for _, share in searches} == {1}


@pytest.mark.parametrize(
    ("tables", "share", "searched"), [(4, 1, 4), (22, 0.2, 22), (99, 0.05, 80)]
)
async def test_many_tables_think_less_deeply(searches, tables, share, searched):
    plans = await ask_for_each([*map(str, range(tables))])
    assert min(share for _, share in searches) == pytest.approx(share, rel=0.1)
    assert len([*filter(None, plans)]) == searched


@pytest.mark.long
async def test_an_idle_worker_is_stopped_and_another_starts():
    async with ThinkerPool(idle_seconds=0.1) as pool:
        for _ in range(2):
            assert await ask(pool, question())
            await asyncio.to_thread(eventually, lambda: not thinkers())


@pytest.mark.long
async def test_a_worker_that_is_killed_between_searches_is_replaced():
    async with ThinkerPool() as pool:
        first = await ask(pool, question())
        os.kill(*thinkers(), signal.SIGKILL)
        assert await ask(pool, question()) == first


async def test_a_worker_that_is_killed_in_a_search_is_replaced(home):
    (mark := home.parent / "first").touch()
    kill_once = (
        f"os.path.exists({str(mark)!r}) and (os.remove({str(mark)!r}), os.kill(os.getpid(), 9))"
    )
    odd = install_odd_hearts(home, kill_once)
    odd.level = "normal"
    async with ThinkerPool() as pool:
        assert (await ask(pool, odd)).action in odd.legal
    assert not mark.exists()


@pytest.mark.parametrize(
    ("rate", "report"),
    [
        ("1 / 0", r"(?s)odd.py.*line 9.*ZeroDivisionError"),
        ("sys.exit()", "SystemExit"),
        ("os._exit(3)", "ended or frozen"),
        ("while True: pass", r"(?s)stuck.*odd.py.*line 9"),
    ],
)
@pytest.mark.long(but=[0])
async def test_a_games_fault_is_reported_to_its_asker_alone(home, rate, report):
    odd = install_odd_hearts(home, rate)
    async with ThinkerPool() as pool:
        faulty, other = ask(pool, odd), ask(pool, question(called="removed"), "Bob")
        assert await other is None
        with pytest.raises(GameFault, match=report):
            await faulty


@pytest.mark.long
async def test_the_search_of_a_slow_game_is_cut_short(home):
    odd = install_odd_hearts(home, "sum(range(20_000))")
    async with ThinkerPool() as pool:
        assert (await ask(pool, odd)).action in odd.legal


@pytest.mark.long
async def test_a_worker_loads_no_hall_and_no_screen(home):
    heavy = {"asyncio", "ssl", "sqlite3", "click", "cardhall.server", "cardhall.client.net"}
    odd = install_odd_hearts(home, f"assert not (found := {heavy} & set(sys.modules)), found")
    async with ThinkerPool() as pool:
        assert await ask(pool, odd)


async def test_without_a_process_there_is_no_search_and_one_warning(monkeypatch, caplog):
    monkeypatch.setattr(sys, "executable", "no-such-python")
    async with ThinkerPool() as pool:
        assert [await ask(pool, question()) for _ in range(3)] == [None] * 3
    assert caplog.text.count("No process could be started") == 1


def play_at_real_hall(programs, folder, game, kills_at):
    """Ann plays against experts. The hall is killed after each of her moves in `kills_at`."""
    hall = programs.serve("--seed", "1", "--data", folder)
    # As a bot she is not waited for, so the hall's bots are thinking whenever she is not to move.
    ann = programs.client(hall, "Ann", bot=True)
    short = {"deals": 1} if "deals" in GAMES[game].declared_options() else {}
    seat_together([ann], game, start=False, seconds=0, **short)
    for _ in range(GAMES[game].seat_counts[0] - 1):
        ann.ok("add_bot", level="expert")
    ann.ok("start")
    for move in range(1000):
        ann.until(lambda: ann.state and (ann.state["prompt"] or ann.state["result"]))  # noqa: B023
        if ann.state["result"]:
            break
        assert ann.move()["type"] == "ok"
        if move in kills_at and not ann.state["result"]:
            workers = thinkers(hall.process.pid)
            hall.close()
            eventually(lambda: not any(map(is_alive, workers)))  # noqa: B023
            hall = programs.serve("--seed", "1", "--data", folder)
            ann = programs.client(hall, "Ann", token=ann.token, bot=True)
    ann.until(lambda: ann.last("proof"))
    assert thinkers(hall.process.pid)
    hall.close()
    return [(move["seat"], move["action"], move["by"]) for move in ann.last("proof")["moves"]]


@pytest.mark.long
@pytest.mark.parametrize("game", ["crazy-eights", "go-fish", "hearts", "gin-rummy"])
def test_a_killed_hall_takes_its_workers_along_and_ends_as_if_undisturbed(programs, tmp_path, game):
    killed = play_at_real_hall(programs, tmp_path / "killed", game, kills_at={0, 3, 4})
    assert killed == play_at_real_hall(programs, tmp_path / "calm", game, kills_at=())
