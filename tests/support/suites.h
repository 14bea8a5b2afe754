#pragma once

#include <QTest>

#include <cmath>
#include <map>
#include <memory>
#include <string>

namespace dtlab {

using SuiteMaker = std::unique_ptr<QObject> (*)();

inline std::map<std::string, SuiteMaker>& suites()
{
    static std::map<std::string, SuiteMaker> all;
    return all;
}

/// Makes a QTest class runnable by name, so that a folder's tests share one program.
template <class Suite>
bool registerSuite(const char* name)
{
    return suites()
        .emplace(name, []() -> std::unique_ptr<QObject> { return std::make_unique<Suite>(); })
        .second;
}

inline QByteArray nearnessReport(const char* what, double actual, double expected, double tolerance)
{
    return QString("%1 is %2, not %3 ± %4")
        .arg(what)
        .arg(actual, 0, 'g', 15)
        .arg(expected, 0, 'g', 15)
        .arg(tolerance)
        .toUtf8();
}

} // namespace dtlab

/// NaN is near nothing.
#define VERIFY_NEAR(actual, expected, tolerance)                                                             \
    QVERIFY2(std::abs((actual) - (expected)) <= (tolerance),                                                 \
             ::dtlab::nearnessReport(#actual, actual, expected, tolerance))

#define VERIFY_CONTAINS(text, part) QVERIFY2(QString(text).contains(part), qPrintable(QString(text)))
