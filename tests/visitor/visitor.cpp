#include <QGenericPlugin>
#include <QGuiApplication>
#include <QTimer>
#include <QWindow>

#include <cstdio>

namespace dtlab {

/// Stands in for a user, inside any Qt program that has QT_QPA_GENERIC_PLUGINS=visitor: it looks at the
/// window for a second, and then closes it. It acts from the event loop, so a hung program never closes.
class Visitor : public QGenericPlugin {
    Q_OBJECT
    Q_PLUGIN_METADATA(IID QGenericPluginFactoryInterface_iid FILE "visitor.json")

public:
    QObject* create(const QString& /*name*/, const QString& /*options*/) override
    {
        constexpr int glancesBeforeClosing = 10;
        auto* timer = new QTimer;
        connect(timer, &QTimer::timeout, timer, [glances = 0]() mutable {
            for (QWindow* window : QGuiApplication::topLevelWindows()) {
                if (!window->isExposed())
                    continue;
                if (++glances >= glancesBeforeClosing && window->close())
                    std::puts("The visitor closed a window.");
                return;
            }
        });
        // A timer cannot start until the application is complete.
        QMetaObject::invokeMethod(timer, [timer] { timer->start(100); }, Qt::QueuedConnection);
        return timer;
    }
};

} // namespace dtlab

#include "visitor.moc"
