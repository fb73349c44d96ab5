import signal

import pytest

from tests.rigs.conversation import Conversation


@pytest.fixture
def converse(home, cleanup):
    def converse(*arguments):
        conversation = Conversation(home, *arguments)
        cleanup.callback(conversation.end, signal.SIGKILL)
        return conversation

    return converse
