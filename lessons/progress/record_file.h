#pragma once

#include "lessons/progress/record.h"

namespace dtlab {

/// The learner's record, kept in a file that several windows may share. Each change is made to what the
/// file holds at that moment, under a lock, and the file is replaced whole.
class RecordFile {
public:
    using Change = std::function<void(Record&)>;

    /// With no folder, nothing is kept.
    explicit RecordFile(QString folder = {});

    const Record& record() const { return record_; }
    /// A change that cannot be written is tried again with the next, so it must hold all that it needs.
    void change(Change change);
    /// Forgets one lesson, or with no key all. The old file stays beside the new one.
    void reset(const std::string& lesson = {});

    /// What the learner should know about their file; empty if nothing.
    Message notice() const { return cannotWrite_.empty() ? setAside_ : cannotWrite_; }

private:
    /// Fails where the file must not be written.
    Result<Record> load();
    QString unusedName(const QString& kind) const;
    QString pathOf(const QString& name) const { return folder_ + '/' + name; }

    QString folder_;
    Record record_;
    std::vector<Change> unwritten_;
    Message setAside_;
    Message cannotWrite_;
};

} // namespace dtlab
