"""A 1280 by 720 window of Qt 5's Chromium, run by Debian's own Python. It answers each line of JSON with another."""

import json
import sys

from PyQt5.QtCore import QSocketNotifier, QUrl
from PyQt5.QtWebEngineWidgets import QWebEngineView
from PyQt5.QtWidgets import QApplication


def answer(value):
    print(json.dumps(value), flush=True)


def loaded(well):
    view.loadFinished.disconnect(loaded)
    answer(well)


def obey():
    order, argument = json.loads(sys.stdin.readline() or '["quit", null]')
    if order == "open":
        view.loadFinished.connect(loaded)
        view.load(QUrl(argument))
    elif order == "run":
        view.page().runJavaScript(argument, answer)
    elif order == "photograph":
        answer(view.grab().save(argument))
    else:
        application.quit()


if __name__ == "__main__":
    application = QApplication(["tv"])
    view = QWebEngineView()
    view.resize(1280, 720)
    view.show()
    orders = QSocketNotifier(sys.stdin.fileno(), QSocketNotifier.Read)
    orders.activated.connect(obey)
    application.exec_()
