//! The workflows for GitHub Actions, where a job that hangs would otherwise run for six hours.

use std::fs;
use std::path::Path;

/// The name and the lines of each job. A job's name is indented by two spaces.
fn jobs(workflow: &str) -> Vec<(&str, Vec<&str>)> {
    let mut jobs: Vec<(&str, Vec<&str>)> = Vec::new();
    for line in workflow.lines().skip_while(|line| *line != "jobs:").skip(1) {
        let content = line.trim_start();
        if line.len() - content.len() == 2 && !content.starts_with('#') {
            jobs.push((content, Vec::new()));
        } else if let Some((_, lines)) = jobs.last_mut() {
            lines.push(line);
        }
    }
    jobs
}

#[test]
fn every_job_has_a_time_limit() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join(".github/workflows");
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        let workflow = fs::read_to_string(&path).unwrap();
        let jobs = jobs(&workflow);
        assert!(!jobs.is_empty(), "{} has no jobs", path.display());
        for (name, lines) in jobs {
            let has = |setting: &str| lines.iter().any(|line| line.starts_with(setting));
            // A job that calls another workflow cannot have a limit. The called jobs have theirs.
            let calls_workflow = has("    uses: ./.github/workflows/");
            assert!(has("    timeout-minutes: ") || calls_workflow, "{name} in {}", path.display());
        }
    }
}
